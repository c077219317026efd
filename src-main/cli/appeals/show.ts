import type { Command } from 'commander';
import { checkSelection } from '../../competition/index.ts';
import { InputError, plural } from '../../lib/index.ts';
import { appealsOf, type Appeal } from '../../model/index.ts';
import { appealText, hiddenOutcomesOf, listTeamAppeals } from '../../workflows/appeals/index.ts';
import type { TeamView } from '../../workflows/triage/index.ts';
import { jsonOption, withSelectionOptions, type JsonFlag, type SelectionFlags } from '../options.ts';
import { print, printJson, printTable } from '../print/output.ts';
import { viewCommand, withReview, type ViewFlags } from '../triage/carry-out.ts';

interface AppealJson extends Omit<Appeal, 'key' | 'answer'> {
  answer: { entry: string; who: string; when: string; reason: string; remedies: object[] } | null;
}

export function appealJson({ key, team, reason, answer, ...appeal }: Appeal, teamView: TeamView): AppealJson {
  return {
    ...appeal,
    team: teamView.team(team),
    reason: teamView.text(reason),
    answer: answer && {
      entry: answer.id,
      who: answer.who,
      when: answer.when,
      reason: teamView.text(answer.why),
      remedies: answer.decision.remedies,
    },
  };
}

export function addList(appeal: Command): void {
  withSelectionOptions(viewCommand(appeal, 'list', 'every appeal with its answer, oldest first'), ['team'])
    .option('--letters', 'print them as the one team of --team may read them')
    .action((folder: string, flags: ViewFlags & SelectionFlags & { letters?: boolean }) =>
      withReview(folder, flags, async (competition, teamView) => {
        const teams = flags.team?.map(teamView.resolve);
        checkSelection(await competition.roster(), { teams });
        if (flags.letters) {
          const [team, another] = teams ?? [];
          if (team === undefined || another !== undefined || flags.blind)
            throw new InputError('Letters are for one team, by its name.', 'Give --team once, without --blind.');
          const letters = await listTeamAppeals(competition, team);
          return flags.json ? printJson(letters) : print(letters.map(appealText).join('\n'));
        }
        const rows = appealsOf(competition.store.journal.all())
          .filter(({ team }) => teams?.includes(team) ?? true)
          .map((each) => appealJson(each, teamView));
        if (flags.json) return printJson(rows);
        if (rows.length > 0)
          printTable(
            ['Id', 'State', 'Team', 'Case', 'About', 'Reason', 'Answer'],
            rows.map(({ id, state, team, case: caseId, about, reason, answer }) => {
              return [id, state, team, caseId ?? '-', about, reason, answer ? `${answer.who}: ${answer.reason}` : '-'];
            }),
          );
        print(`${plural(rows.filter(({ state }) => state === 'open').length, 'appeal')} to answer.`);
      }),
    );
}

export function addOutcomes(appeal: Command): void {
  appeal
    .command('outcomes')
    .description("print a team's released outcomes on the hidden cases, to send to it")
    .argument('<dir>', 'the competition folder')
    .requiredOption('--team <id>', 'the team')
    .addOption(jsonOption())
    .action((folder: string, { team, json }: JsonFlag & { team: string }) =>
      withReview(folder, {}, async (competition) => {
        checkSelection(await competition.roster(), { teams: [team] });
        const outcomes = await hiddenOutcomesOf(competition, team);
        if (outcomes === null)
          throw new InputError(`The outcomes of ${team} are not released.`, 'Release them with `appeal release`.');
        if (json) return printJson(outcomes);
        printTable(
          ['Case', 'Track', 'Outcome', 'Points', 'Patches'],
          outcomes.map(({ case: id, track, outcome, points, void: isVoid, patches }) => [
            id,
            track,
            outcome,
            isVoid ? 'void' : String(points === null ? '-' : Number(points.toFixed(4))),
            patches
              .map(({ name, label, rejected }) => [name, rejected ? 'rejected' : label].join(' ').trim())
              .join(', '),
          ]),
        );
      }),
    );
}
