import type { Command } from 'commander';
import type { Competition } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import { resultJson } from '../../scoring/index.ts';
import {
  dryRun,
  hasPassed,
  readEntryToTry,
  type DryRun,
  type DryRunRequest,
  type EntryToTry,
} from '../../workflows/dry-run/index.ts';
import { withJob } from '../jobs/with-job.ts';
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
import { answerNo, printJson, warn } from '../print/output.ts';
import { printDryRun } from '../print/print-dry-run.ts';
import { withCompetition } from '../with-competition.ts';

type Flags = EngineFlags & SelectionFlags & JsonFlag & { patch?: string[]; agent?: string };

function readTried(competition: Competition, { patch, agent, case: cases = [] }: Flags): Promise<EntryToTry> {
  if (patch && agent !== undefined) throw new InputError('Both a patch and an agent are given.', 'Try one at a time.');
  if (patch) return readEntryToTry(competition, { paths: patch, cases });
  if (agent !== undefined) return readEntryToTry(competition, { paths: [agent], cases, isAgent: true });
  throw new InputError('Nothing to try.', 'Give --patch FILE or --agent PATH.');
}

function tryWithProgress(competition: Competition, request: DryRunRequest): Promise<DryRun> {
  return withJob(competition, ({ advance, ...job }) =>
    dryRun(competition, { ...request, ...job, onSettled: (_, total) => advance(total) }),
  );
}

export function register(program: Command): void {
  withEngineOptions(withSelectionOptions(program.command('try'), ['track', 'case']))
    .description("a competitor's dry run, which changes no standing")
    .argument('<dir>', 'the competition folder')
    .option('--patch <path>', 'a diff for one --case, or a folder or zip of patches; may be repeated', collect)
    .option('--agent <path>', "an agent's folder or zip")
    .addOption(jsonOption())
    .action((folder: string, flags: Flags) =>
      withCompetition(folder, async (competition) => {
        if (!flags.case && !flags.track) throw new InputError('Nothing to try it on.', 'Give --case ID or --track ID.');
        const tried = await readTried(competition, flags);
        const outcome = await tryWithProgress(competition, { ...flags, ...selectionOf(flags), ...tried });
        const results = outcome.results.map(({ attempt, verdict }) => resultJson(attempt, verdict));
        // One case's result also stands at the top, in the shape that `results` gives it.
        const single = results.length === 1 ? results[0] : {};
        const { scores, voidCases, warnings } = outcome;
        for (const warning of warnings) warn(`warning: ${warning}`);
        if (flags.json) printJson({ ...single, results, scores, void_cases: voidCases, warnings });
        else printDryRun(competition.blobs, outcome);
        if (!hasPassed(outcome)) answerNo();
      }),
    );
}
