import type { Command } from 'commander';
import { checkSelection } from '../../competition/index.ts';
import { plural } from '../../lib/index.ts';
import type { Verdict } from '../../model/index.ts';
import { resultJson } from '../../scoring/index.ts';
import { saveResults } from '../../workflows/evidence/index.ts';
import { logCommand } from '../evidence/log-command.ts';
import { jsonOption, selectionOf, withSelectionOptions, type JsonFlag, type SelectionFlags } from '../options.ts';
import { describeVerdict } from '../print/describe-verdict.ts';
import { answerNo, print, printJson, printTable, warn } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

/** Empty unless something failed. */
function logCommandOf(folder: string, verdict: Verdict): string {
  const hasFailed = [verdict, ...verdict.patches].some(({ failure }) => failure !== null);
  return hasFailed ? logCommand(folder, { team: verdict.team, case: verdict.case }) : '';
}

async function save(...[competition, results, folder]: Parameters<typeof saveResults>): Promise<void> {
  const lost = await saveResults(competition, results, folder);
  warn(`Saved ${plural(results.length, 'result')} in ${folder}`);
  for (const what of lost) warn(`No longer stored: ${what}`);
  if (lost.length > 0) answerNo();
}

export function register(program: Command): void {
  withSelectionOptions(program.command('results'))
    .description('show the stored result of each team on each case')
    .argument('<dir>', 'the competition folder')
    .option('--save <folder>', "also write each result's diffs, logs, tests and agent output there")
    .addOption(jsonOption())
    .action((folder: string, flags: SelectionFlags & JsonFlag & { save?: string }) =>
      withCompetition(folder, async (competition) => {
        checkSelection(await competition.roster(), selectionOf(flags));
        const snapshot = await competition.snapshot();
        const results = (await competition.verdicts(snapshot)).flatMap((verdict, at) => {
          const attempt = snapshot.results[at];
          const isSelected = (['track', 'team', 'case'] as const).every(
            (noun) => flags[noun]?.includes(verdict[noun]) ?? true,
          );
          return attempt && isSelected ? { attempt, verdict } : [];
        });
        if (flags.save !== undefined && results.length > 0) await save(competition, results, flags.save);
        if (flags.json) return printJson(results.map(({ attempt, verdict }) => resultJson(attempt, verdict)));
        if (results.length === 0) return print('Nothing is judged yet. Judge it with `patchcourt run`.');
        printTable(
          ['track', 'case', 'team', 'result', '', 'why'],
          results.map(({ attempt, verdict }) => [
            verdict.track,
            verdict.case,
            verdict.team,
            describeVerdict(verdict),
            [
              ...(['disqualified', 'void', 'stale'] as const).filter((mark) => verdict[mark]),
              ...(attempt.facts.patches.some(({ build }) => build?.nativeCompilers) ? ['native compilers'] : []),
            ].join(', '),
            logCommandOf(folder, verdict),
          ]),
        );
      }),
    );
}
