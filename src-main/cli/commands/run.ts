import { Option, type Command } from 'commander';
import { CASE_SETS } from '../../model/index.ts';
import { nameWeaknesses } from '../../workflows/triage/index.ts';
import { judgeWithProgress, reportRun } from '../jobs/judge-with-progress.ts';
import {
  jsonOption,
  selectionOf,
  withEngineOptions,
  withSelectionOptions,
  type EngineFlags,
  type JsonFlag,
  type SelectionFlags,
} from '../options.ts';
import { printWeaknesses } from '../print/print-weaknesses.ts';
import { withCompetition } from '../with-competition.ts';

export function register(program: Command): void {
  withEngineOptions(withSelectionOptions(program.command('run')))
    .description('judge whatever is not yet judged')
    .argument('<dir>', 'the competition folder')
    .addOption(new Option('--set <set>', 'only the cases of this set').choices(CASE_SETS))
    .option('--rerun', 'judge again without the cache, and replace results at once; `triage rejudge` asks first')
    .addOption(jsonOption())
    .action((folder: string, flags: EngineFlags & SelectionFlags & JsonFlag & { rerun?: boolean }) =>
      withCompetition(folder, async (competition) => {
        const summary = await judgeWithProgress(competition, { ...flags, ...selectionOf(flags), isFolderRead: true });
        const weaknesses = await nameWeaknesses(competition);
        reportRun(summary, flags, { weaknesses });
        if (!flags.json) printWeaknesses(weaknesses);
      }),
    );
}
