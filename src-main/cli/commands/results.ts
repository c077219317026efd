import type { Command } from 'commander';
import { checkSelection } from '../../competition/index.ts';
import { resultJson } from '../../scoring/index.ts';
import { jsonOption, selectionOf, withSelectionOptions, type JsonFlag, type SelectionFlags } from '../options.ts';
import { describeVerdict } from '../print/describe-verdict.ts';
import { print, printJson, printTable } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

export function register(program: Command): void {
  withSelectionOptions(program.command('results'))
    .description('show the stored result of each team on each case')
    .argument('<dir>', 'the competition folder')
    .addOption(jsonOption())
    .action((folder: string, flags: SelectionFlags & JsonFlag) =>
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
        if (flags.json) return printJson(results.map(({ attempt, verdict }) => resultJson(attempt, verdict)));
        if (results.length === 0) return print('Nothing is judged yet. Judge it with `patchcourt run`.');
        printTable(
          ['track', 'case', 'team', 'result', ''],
          results.map(({ attempt, verdict }) => [
            verdict.track,
            verdict.case,
            verdict.team,
            describeVerdict(verdict),
            [
              ...(['disqualified', 'void', 'stale'] as const).filter((mark) => verdict[mark]),
              ...(attempt.facts.patches.some(({ build }) => build?.nativeCompilers) ? ['native compilers'] : []),
            ].join(', '),
          ]),
        );
      }),
    );
}
