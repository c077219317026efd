import type { Hash } from '../../lib/index.ts';
import { loadTree, type Tree } from '../../model/index.ts';
import { unpackTree } from '../build/build-tree.ts';
import type { Context, PreparedCase } from '../context.ts';
import { driveSteps, inputStep, NO_FIXTURES } from '../driver/drive-steps.ts';
import type { StepRun } from '../driver/step.ts';
import { withWorkbench } from '../workbench.ts';

/** One call of a case's own script: the files that it gets as arguments, and its standard input. */
export interface ScriptCall {
  files: Hash[];
  stdin: Hash;
}

/**
 * Calls one of the case's own scripts, such as its checker, in a sandbox that no entry's code has touched:
 * expected outputs may go in there. Returns the runs in the order of the calls.
 */
export async function callCaseScript(
  context: Context,
  prepared: PreparedCase,
  script: string,
  calls: readonly ScriptCall[],
): Promise<StepRun[]> {
  const { blobs } = context.store;
  const sized = (blob: Hash): { blob: Hash; bytes: number } => ({ blob, bytes: blobs.read(blob).length });
  const extras = loadTree(blobs, prepared.version.extras).map((entry) => ({ ...entry, executable: true }));
  const data: Tree = [...new Set(calls.flatMap(({ files }) => files))].map((blob) => ({
    ...sized(blob),
    kind: 'file',
    path: `.data/${blob}`,
    executable: false,
    timeRank: 0,
  }));
  return withWorkbench(context, prepared, calls.length, async (bench) => {
    const failure = await unpackTree(bench, [...extras, ...data]);
    const program = `'./${script.replaceAll("'", "'\\''")}'`;
    const steps = calls.map(({ files, stdin }, at) => ({
      ...inputStep(bench, String(at), sized(stdin)),
      command: [program, ...files.map((blob) => `.data/${blob}`)].join(' '),
    }));
    // An entry's output can be what did not fit, so this is no organizer fault.
    const nothing = { exitCode: null, seconds: null, stdout: Buffer.alloc(0), stderr: Buffer.alloc(0), report: null };
    if (failure !== null) return steps.map((step) => ({ ...nothing, step, limit: failure }));
    const runs: StepRun[] = [];
    for await (const run of driveSteps(bench, steps, NO_FIXTURES)) runs[Number(run.step.name)] = run;
    return runs;
  });
}
