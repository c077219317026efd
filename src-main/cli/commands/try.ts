import type { Command } from 'commander';
import { readAgentAt } from '../../agent/index.ts';
import type { Competition } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import type { Submission } from '../../model/index.ts';
import { resultJson } from '../../scoring/index.ts';
import { dryRun, readPatchesToTry, type DryRun, type DryRunRequest } from '../../workflows/dry-run/index.ts';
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
import { isPass, printDryRun } from '../print/print-dry-run.ts';
import { withCompetition } from '../with-competition.ts';

type Flags = EngineFlags & SelectionFlags & JsonFlag & { patch?: string[]; agent?: string };

function readSubmission({ blobs }: Competition, { patch, agent, case: cases = [] }: Flags): Promise<Submission> {
  if (patch && agent !== undefined) throw new InputError('Both a patch and an agent are given.', 'Try one at a time.');
  if (patch) return readPatchesToTry(blobs, patch, cases);
  if (agent !== undefined) return readAgentAt(agent, blobs);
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
    .option('--patch <path>', 'a diff for one --case, or a folder of CASE/*.diff; may be repeated', collect)
    .option('--agent <path>', "an agent's folder or zip")
    .addOption(jsonOption())
    .action((folder: string, flags: Flags) =>
      withCompetition(folder, async (competition) => {
        if (!flags.case && !flags.track) throw new InputError('Nothing to try it on.', 'Give --case ID or --track ID.');
        const submission = await readSubmission(competition, flags);
        const outcome = await tryWithProgress(competition, { ...flags, ...selectionOf(flags), submission });
        const results = outcome.results.map(({ attempt, verdict }) => resultJson(attempt, verdict));
        // One case's result also stands at the top, in the shape that `results` gives it.
        const single = results.length === 1 ? results[0] : {};
        const { scores, voidCases, warnings } = outcome;
        for (const warning of warnings) warn(`warning: ${warning}`);
        if (flags.json) printJson({ ...single, results, scores, void_cases: voidCases, warnings });
        else printDryRun(competition.blobs, outcome);
        if (results.length === 0 || !outcome.results.every(({ verdict }) => isPass(verdict))) answerNo();
      }),
    );
}
