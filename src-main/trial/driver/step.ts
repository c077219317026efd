import type { Hash } from '../../lib/index.ts';
import type { Failure, TestKindName, TreeFile } from '../../model/index.ts';

/** One thing for the driver to run. */
export interface Step {
  kind: TestKindName;
  name: string;
  /** A command, or for a script its path beside the other files. */
  command: string;
  /** The input, or the script. */
  content: { blob: Hash; bytes: number } | null;
  seconds: number;
  outputBytes: number;
  /** How much the step is likely to read and print. Batches are sized by this. */
  weightBytes: number;
}

/** What a step did. Whether that passes is decided elsewhere. */
export interface StepRun {
  step: Step;
  exitCode: number | null;
  seconds: number | null;
  /** The limit that ended it. */
  limit: Failure | null;
  /** The share of its time that went to other work on the machine. Null or absent if that was not measured. */
  lostShare?: number | null;
  stdout: Buffer;
  stderr: Buffer;
  report: Buffer | null;
  /** An earlier run of the step that had a clean start too, and ended otherwise or printed something else. */
  firstTry?: StepRun;
}

/** The run of a step that could not start, or whose outputs were lost. */
export function runWithoutOutput(step: Step, limit: Failure): StepRun {
  const nothing = Buffer.alloc(0);
  return { step, exitCode: null, seconds: null, limit, stdout: nothing, stderr: nothing, report: null };
}

/** A first run from a clean start is kept if it differs. Otherwise a flaky patch would get a second chance unseen. */
export function withFirstTry(run: StepRun, first: StepRun | undefined): StepRun {
  if (first === undefined) return run;
  const isAlike = run.limit === null && first.exitCode === run.exitCode && first.stdout.equals(run.stdout);
  return isAlike ? run : { ...run, firstTry: first };
}

/** The files that go with the steps, and where in the source a suite finds them. */
export interface Fixtures {
  files: readonly TreeFile[];
  suiteFolder: string;
  /** Only the default folder is emptied first, since a folder that the case chose may hold source files. */
  emptyFolderFirst: boolean;
}
