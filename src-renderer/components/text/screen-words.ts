/**
 * The judge words its advice for the command line, and stores some of it with results. Each row gives the console's
 * words for one such phrase. The first rows are whole phrases, and the last are single commands.
 */
const PHRASES: [written: RegExp, shown: string][] = [
  [/ ?For entries that you trust, `--runner host` .*/, ''],
  [/Run with `--runner (\w+)`, or change the runner with `amend --runner \w+`/, 'Choose the $1 runner in Engines'],
  [/With `amend( --runner \w+)?`,/, 'With an amendment in Phases,'],
  [/ or with `triage rejudge`/, ''],
  [/run `rebuttal check --rerun`/, 'check it again in Rebuttal'],
  [/run `rebuttal check`/, 'check it in Rebuttal'],
  [/([Rr])un with fewer --jobs/, '$1un with fewer slots (see Engines)'],
  [/Rejudge the case with --jobs 1/, 'Set one slot in Engines and rejudge the case'],
  [/(run again|Judge its agents) with --runner docker/, '$1 on Docker'],
  [/pass --allow-unenforced-network/, 'allow that in Engines'],
  [/with `patchcourt engines cluster [^`]*`/, 'in Engines'],
  [/Run `patchcourt doctor`/, 'Check the engine in Engines'],
  [/that `export --format bundle` wrote/, 'that was exported from Ranking as a bundle'],
  [/Choose one with --track: /, 'Choose one of the tracks: '],
  [/To overwrite it, adopt with --replace/, 'Replace it in Cases'],
  [/rules need --rules/, 'rules are taken in only if you tick them'],
  [/Amend with --rules/, 'Take the rules in with this amendment'],
  [/say when with --received/, 'give that time'],
  [/with `check --seal`/, 'in Cases'],
  [/run `patchcourt check --seal`/, 'seal the case again'],
  [/Name a competition folder, or start one with `patchcourt init`/, 'Choose a competition, or create a new one'],
  [/; `patchcourt agent init` writes one/, '; the starter on the Agents screen has one'],
  [/Edit the folder and `run`, or `freeze` it first/, 'Edit it and judge it again, or freeze it first'],
  [/Set `run` in its case\.yaml/, 'Edit the case, and give it a run command'],
  [/`triage list` shows/, 'Triage shows'],
  [/`entry list` shows/, 'Phases shows'],
  [/ with `run` first/, ' first'],
  [/that `run` found/, 'that was found'],
  [/`check` it again/, 'check it again in Cases'],
  [/Run `check` first/, 'Check it in Cases first'],
  [/`check` says how/, 'Checking the case says how'],
  [/(^|\. )`amend`/, '$1An amendment in Phases'],
  [/`amend`/, 'an amendment in Phases'],
];

const FLAG = /(^|[\s`])--[a-z]/;

/** One of the judge's messages, with screens in the place of commands and flags. */
export function inScreenWords(message: string): string {
  return PHRASES.reduce((text, [written, shown]) => text.replace(written, shown), message);
}

/** A cure is all advice, so a sentence of it that still names a flag is left out. */
export function cureInScreenWords(cure: string): string {
  const sentences = inScreenWords(cure).split(/(?<=[.?]) (?=[A-Z`])/);
  return sentences.filter((sentence) => !FLAG.test(sentence)).join(' ');
}
