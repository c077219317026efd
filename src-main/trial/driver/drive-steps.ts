import type { Hash } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';
import type { Workbench } from '../workbench.ts';
import { driveApart } from './drive-apart.ts';
import { withFirstTry, type Fixtures, type Step, type StepRun } from './step.ts';
import { TestTimeouts } from '../retry/test-timeouts.ts';

// Inputs and outputs lie in the sandbox's memory until the batch ends.
const BATCH_BYTES = 4 * MIB;
const BATCH_STEPS = 250;

export const NO_FIXTURES: Fixtures = { files: [], suiteFolder: '.', emptyFolderFirst: false };

/** A step that runs the case's program on one input. */
export function inputStep(
  bench: Workbench,
  name: string,
  input: { blob: Hash; bytes: number },
  expectedBytes: number = 0,
): Step {
  const { version, limits } = bench.prepared;
  return {
    kind: 'io',
    name,
    command: version.settings.run ?? 'false',
    content: input,
    seconds: limits.test_seconds,
    outputBytes: Math.ceil(Math.max(limits.test_output_mb * MIB, 2 * expectedBytes)),
    weightBytes: input.bytes + expectedBytes,
  };
}

export function scriptStep(bench: Workbench, name: string, script: Hash): Step {
  const { limits } = bench.prepared;
  return {
    kind: 'script',
    name,
    command: `${name}.sh`,
    content: { blob: script, bytes: bench.store.blobs.read(script).length },
    seconds: limits.test_seconds,
    outputBytes: Math.ceil(limits.test_output_mb * MIB),
    weightBytes: 0,
  };
}

function takeBatch(first: Step, rest: readonly Step[]): [Step, ...Step[]] {
  const batch: [Step, ...Step[]] = [first];
  let bytes = first.weightBytes;
  for (const step of rest) {
    bytes += step.weightBytes;
    if (bytes > BATCH_BYTES || batch.length === BATCH_STEPS) break;
    batch.push(step);
  }
  return batch;
}

/** Runs the steps in batches and yields each run. A step that times out runs again by itself, with no quick round. */
export async function* driveSteps(
  bench: Workbench,
  steps: readonly Step[],
  fixtures: Fixtures,
): AsyncIterable<StepRun> {
  const waiting = new Set(steps);
  const firstTries = new Map<Step, StepRun>();
  const timeouts = new TestTimeouts(bench);
  for (let [first, ...rest] = waiting; first !== undefined; [first, ...rest] = waiting) {
    const seconds = timeouts.secondsFor(first);
    const retriedAt = rest.findIndex((step) => timeouts.secondsFor(step) !== null);
    const batch: [Step, ...Step[]] =
      seconds === null ? takeBatch(first, retriedAt === -1 ? rest : rest.slice(0, retriedAt)) : [{ ...first, seconds }];
    for (const ran of await driveApart(bench, batch, fixtures, timeouts.isEmpty)) {
      if (ran.firstTry !== undefined) firstTries.set(ran.step, ran.firstTry);
      const run = timeouts.settle(seconds === null ? ran : { ...ran, step: first });
      if (run === null) continue;
      waiting.delete(run.step);
      yield withFirstTry(run, firstTries.get(run.step));
    }
  }
}
