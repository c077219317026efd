import type { Hash } from '../../lib/index.ts';
import type { Failure, TreeFile } from '../../model/index.ts';

/** One thing for the driver to run. */
export interface Step {
  kind: 'io' | 'script' | 'suite';
  name: string;
  /** A command, or for a script its path beside the other files. */
  command: string;
  /** The input, or the script. */
  content: { blob: Hash; bytes: number } | null;
  seconds: number;
  outputBytes: number;
  /** What it is likely to read and print, to size batches by. */
  weightBytes: number;
}

/** What a step did. Whether that passes is decided elsewhere. */
export interface StepRun {
  step: Step;
  exitCode: number | null;
  seconds: number | null;
  /** The limit that ended it. */
  limit: Failure | null;
  stdout: Buffer;
  stderr: Buffer;
  report: Buffer | null;
}

/** The files that go with the steps, and where in the source a suite finds them. */
export interface Fixtures {
  files: readonly TreeFile[];
  suiteFolder: string;
  /** A folder of the case's own choice may hold source files, so only the default one is emptied first. */
  emptyFolderFirst: boolean;
}
