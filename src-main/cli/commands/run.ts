import type { Command } from 'commander';
import { judgeWithProgress, printSummary, warnOfFaults } from '../judge-with-progress.ts';
import {
  jsonOption,
  selectionOf,
  withEngineOptions,
  withSelectionOptions,
  type EngineFlags,
  type JsonFlag,
  type SelectionFlags,
} from '../options.ts';
import { answerNo, printJson } from '../output.ts';
import { withCourt } from '../with-court.ts';

export function register(program: Command): void {
  withEngineOptions(withSelectionOptions(program.command('run')))
    .description('judge whatever is not yet judged')
    .argument('<dir>', 'the competition folder')
    .option('--rerun', 'judge again what is already judged, without the cache')
    .addOption(jsonOption())
    .action((folder: string, flags: EngineFlags & SelectionFlags & JsonFlag & { rerun?: boolean }) =>
      withCourt(folder, async (court) => {
        const summary = await judgeWithProgress(court, { ...flags, ...selectionOf(flags) });
        const { voidCases, ...counts } = summary;
        warnOfFaults(summary);
        if (flags.json) printJson({ ...counts, void_cases: voidCases });
        else printSummary(summary);
        if (summary.faults.length > 0 || summary.cancelled > 0) answerNo();
      }),
    );
}
