import type { Command } from 'commander';
import type { Court } from '../../court/court.ts';
import { dryRun, type DryRun, type DryRunRequest } from '../../court/dry-run.ts';
import { readPatchesToTry } from '../../court/patches-to-try.ts';
import { Activities } from '../../judge/activities.ts';
import { InputError } from '../../model/errors.ts';
import { resultJson } from '../../scoring/results-json.ts';
import {
  collect,
  jsonOption,
  selectionOf,
  withEngineOptions,
  withSelectionOptions,
  type EngineFlags,
  type JsonFlag,
  type SelectionFlags,
} from '../options.ts';
import { answerNo, printJson } from '../output.ts';
import { isPass, printDryRun } from '../print-dry-run.ts';
import { withProgress } from '../progress-display.ts';
import { interruptible, withCourt } from '../with-court.ts';

type Flags = EngineFlags & SelectionFlags & JsonFlag & { patch?: string[] };

function tryWithProgress(court: Court, request: DryRunRequest): Promise<DryRun> {
  const activities = new Activities();
  const counts = { done: 0, total: 1 };
  const onSettled: DryRunRequest['onSettled'] = (_, total) => Object.assign(counts, { done: counts.done + 1, total });
  return interruptible((signal) =>
    withProgress(
      () => ({ ...counts, activities: activities.list() }),
      () => dryRun(court, { ...request, signal, activities, onSettled }),
    ),
  );
}

export function register(program: Command): void {
  withEngineOptions(withSelectionOptions(program.command('try'), ['track', 'case']))
    .description("a competitor's dry run, which changes no standing")
    .argument('<dir>', 'the competition folder')
    .option('--patch <path>', 'a diff for one --case, or a folder of CASE/*.diff; may be repeated', collect)
    .addOption(jsonOption())
    .action((folder: string, flags: Flags) =>
      withCourt(folder, async (court) => {
        if (!flags.case && !flags.track) throw new InputError('Nothing to try it on.', 'Give --case ID or --track ID.');
        if (!flags.patch) throw new InputError('Nothing to try.', 'Give --patch FILE.');
        const submission = await readPatchesToTry(court.blobs, flags.patch, flags.case ?? []);
        const outcome = await tryWithProgress(court, { ...flags, ...selectionOf(flags), submission });
        const results = outcome.results.map(({ attempt, verdict }) => resultJson(attempt, verdict));
        // One case's result also stands at the top, in the shape that `results` gives it.
        const single = results.length === 1 ? results[0] : {};
        if (flags.json) printJson({ ...single, results, scores: outcome.scores, void_cases: outcome.voidCases });
        else printDryRun(court.blobs, outcome);
        if (results.length === 0 || !outcome.results.every(({ verdict }) => isPass(verdict))) answerNo();
      }),
    );
}
