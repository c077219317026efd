import { readTar } from '../../lib/index.ts';
import { MIB, type Blobs, type Failure, type Limits, type Tree } from '../../model/index.ts';
import { frame, packTree, shellScript, underFolder, UNPACK_FUNCTION, USE_FILE_TOOLS } from '../../sandbox/index.ts';
import { BUILDER_VARIABLES, jobsVariable } from '../environment/builder.ts';
import { testBlobs } from '../tests/test-blobs.ts';
import { findBrokenLimit, flooded, timedOut, type Workbench } from '../workbench.ts';
import driver from './driver.sh?raw';
import countWrites from './count-writes.sh?raw';
import { drivingOf } from './driving.ts';
import limitFunction from './limit.sh?raw';
import { countQuickSteps, quickRoundArguments } from './quick-round.ts';
import reports from './reports.sh?raw';
import { reportsPattern } from './reports.ts';
import { stackSetting } from './stack.ts';
import { runWithoutOutput, type Fixtures, type Step, type StepRun } from './step.ts';

/** Defines `limit SECONDS COMMAND...`, which works with every kind of `timeout`. */
export const LIMIT_FUNCTION = limitFunction;

const DRIVER_SCRIPT = shellScript(
  USE_FILE_TOOLS,
  UNPACK_FUNCTION,
  BUILDER_VARIABLES,
  LIMIT_FUNCTION,
  countWrites,
  reports,
  driver,
);
const NOTHING = Buffer.alloc(0);
const GRACE_SECONDS = 60;
// The sandbox's clock counts hundredths.
const CLOCK_ERROR_SECONDS = 0.02;
const REPORT_BYTES = 64 * MIB;
const BATCH_OUTPUT_MB = 8;

/**
 * The driver ends a batch after this much output. Outputs lie in the sandbox until then, so their sum must stay far from
 * the batch's output limit, and from the memory and the disk that the next step may use.
 */
function batchOutputBytes({ memory_mb, disk_mb }: Limits): number {
  return Math.ceil(Math.min(BATCH_OUTPUT_MB, memory_mb / 64, disk_mb / 64) * MIB);
}

function archiveOf(blobs: Blobs, steps: readonly Step[], { files }: Fixtures): AsyncIterable<Buffer> {
  const own = steps.flatMap((step, at): Tree => {
    const place = drivingOf(step).placeContent?.(step.command, at);
    return place && step.content ? [{ kind: 'file', timeRank: 0, ...place, ...step.content }] : [];
  });
  const folders = new Set(steps.flatMap((step) => drivingOf(step).fixturesFolder ?? []));
  const shared = [...folders].flatMap((folder) => underFolder(folder, files));
  return frame(packTree(testBlobs(blobs), [...shared, ...own]));
}

/**
 * Parses the status lines of driver.sh. Null unless there is one line for each step, in order: then the code under test
 * wrote some.
 */
function readStatuses(text: string, quickSteps: number): { exitCode: number; seconds: number }[] | null {
  const lines = [...text.matchAll(/^step (\d+|next) (\d+) ([\d.]+) ([\d.]+)$/gm)];
  const endsRound = lines.at(-1)?.[1] === 'next';
  if (lines.slice(0, endsRound ? -1 : undefined).some((line, at) => Number(line[1]) !== at)) return null;
  // If the quick round was killed after its last step had ended, no step is to blame.
  if (endsRound && lines.length > quickSteps) lines.pop();
  return lines.map(([, , status, start, end]) => ({
    exitCode: Number(status),
    seconds: Math.round((Number(end) - Number(start)) * 1000) / 1000,
  }));
}

async function findLimit(
  bench: Workbench,
  run: Omit<StepRun, 'limit'>,
  hasFineClock: boolean,
): Promise<Failure | null> {
  const { step, exitCode, seconds } = run;
  if (exitCode === 153 || Math.max(run.stdout.length, run.stderr.length) > step.outputBytes) {
    return flooded('The test', step.outputBytes);
  }
  // The driver rounds a limit up to whole seconds, so a step can end late by itself.
  const mayEndLate = hasFineClock && !Number.isInteger(step.seconds);
  if (mayEndLate && (seconds ?? 0) > step.seconds + CLOCK_ERROR_SECONDS) return timedOut('The test', step.seconds);
  if (exitCode !== 124 && exitCode !== 137) return null;
  // A program can exit with 124 or 137 by itself, so it timed out only if it also used up its time.
  return (seconds ?? 0) >= step.seconds - CLOCK_ERROR_SECONDS
    ? timedOut('The test', step.seconds)
    : findBrokenLimit(bench, 'The test');
}

/**
 * Runs steps in one exec of driver.sh. The driver may stop early, so this returns the runs of the first steps, and
 * always at least one. If the driver is killed, all outputs are lost, and only the step that was running is returned,
 * as failed.
 */
export async function driveBatch(
  bench: Workbench,
  steps: readonly [Step, ...Step[]],
  fixtures: Fixtures,
  allowsQuickRound: boolean,
): Promise<StepRun[]> {
  // A quick round ends when a step uses more than one process id, and QEMU's own threads always do.
  const quickSteps = allowsQuickRound && !bench.prepared.image.emulated ? countQuickSteps(steps) : 0;
  const stack = stackSetting(bench.prepared);
  const outputs = new Map<string, Buffer>();
  const reader = readTar(({ name }, content) => void outputs.set(name.replace(/^\.\//, ''), content));
  let statusText = '';
  const { ending, exitCode } = await bench.sandbox.exec({
    script: DRIVER_SCRIPT,
    args: [
      bench.work,
      fixtures.suiteFolder,
      fixtures.emptyFolderFirst ? 'yes' : 'no',
      String(batchOutputBytes(bench.prepared.limits)),
      ...quickRoundArguments(quickSteps, steps[0]),
      ...stack.args,
      reportsPattern(bench.prepared.version.settings.suite?.reports),
      ...steps.flatMap((step) => [drivingOf(step).mode, step.command, String(step.seconds), String(step.outputBytes)]),
    ],
    env: { ...jobsVariable(bench.prepared.limits), ...stack.env },
    stdin: archiveOf(bench.store.blobs, steps, fixtures),
    onStdout: reader.write,
    onStderr: (chunk) => void (statusText += statusText.length < MIB ? chunk.toString('latin1') : ''),
    timeoutSeconds: steps.reduce((sum, step) => sum + step.seconds + 1, GRACE_SECONDS),
    outputLimitBytes: REPORT_BYTES + 4 * Math.max(...steps.map((step) => step.outputBytes)),
  });
  const whole = await reader.finish();
  const statuses = readStatuses(statusText, quickSteps) ?? [];
  if (exitCode !== 0 || !whole || statuses.length === 0 || statuses.length > steps.length) {
    const step = steps[statuses.length] ?? steps[0];
    const limit =
      ending === 'timeout'
        ? timedOut('The test', step.seconds)
        : ending === 'output-limit'
          ? flooded('The tests', REPORT_BYTES)
          : await findBrokenLimit(bench, 'The test');
    const driverKilled = {
      reason: 'driver-killed' as const,
      message: 'The code under test killed or disturbed the test driver.',
    };
    return [runWithoutOutput(step, limit ?? driverKilled)];
  }
  // With no /proc/uptime, as on a Mac, the driver's times are whole seconds.
  const hasFineClock = statusText.includes('.');
  const runs: StepRun[] = [];
  for (const [at, status] of statuses.entries()) {
    const run = {
      ...status,
      step: steps[at] ?? steps[0],
      stdout: outputs.get(`${at}.out`) ?? NOTHING,
      stderr: outputs.get(`${at}.err`) ?? NOTHING,
      report: outputs.get(`${at}.report`) ?? null,
    };
    runs.push({ ...run, limit: await findLimit(bench, run, hasFineClock) });
  }
  return runs;
}
