import type { Hash } from '../lib/index.ts';
import { MIB, type Failure, type SuiteName } from '../model/index.ts';
import {
  CpuWatch,
  keptSourceOf,
  type ExecResult,
  type KeptSource,
  type Measurement,
  type Sandbox,
  type SandboxFolder,
  type SandboxSpec,
} from '../sandbox/index.ts';
import type { Context, PreparedCase } from './context.ts';
import { builderStorage, WORK } from './environment/builder.ts';
import { runSandboxTries } from './retry/sandbox-tries.ts';
import { Starved } from './retry/starvation.ts';

// The judge's own deadlines end every step; this one only outlasts a judge that died.
const SPARE_HOURS = 1;
const HOUR_SECONDS = 3600;

/** One sandbox, which serves one tree. The source is in `${work}/src`. */
export interface Workbench extends Context {
  prepared: PreparedCase;
  sandbox: Sandbox;
  work: string;
  /** The case's source, if it is large. */
  keptSource: KeptSource | null;
  /** The last measurement, so that a limit is blamed only on the step that hit it. */
  measured: Measurement | null;
  /** Replaces the sandbox with an empty one. */
  reopen: () => Promise<void>;
  /** Builds the tree again in a fresh sandbox. Undefined until a tree has been built here. */
  rebuild: (() => Promise<Failure | null>) | undefined;
  /** Whether the work can still be tried again with the engine to itself. */
  canGoAlone: boolean;
  /** The suite in which a step of this name counts now, if any. */
  suiteOf?: (step: string) => SuiteName | null;
}

interface WorkbenchOptions {
  moreFolders?: readonly SandboxFolder[];
  /** False for a sandbox in which no tree of the case is built. */
  needsSource?: boolean;
}

/** `testCount` is the most tests that will run in it. */
export async function withWorkbench<Result>(
  context: Context,
  prepared: PreparedCase,
  testCount: number,
  use: (bench: Workbench) => Promise<Result>,
  { moreFolders = [], needsSource = true }: WorkbenchOptions = {},
): Promise<Result> {
  const { limits, image } = prepared;
  // Each test may run twice, to confirm a time-out.
  const testSeconds = 2 * (testCount * (limits.test_seconds + 1) + 2 * limits.suite_seconds);
  const storage = builderStorage(limits);
  const keptSource = needsSource ? keptSourceOf(context.store.blobs, prepared.version.source) : null;
  const spec: SandboxSpec = {
    image,
    ...storage,
    folders: [...storage.folders, ...moreFolders],
    ...(keptSource !== null && { keptSource }),
    hasAccount: true,
    memoryBytes: limits.memory_mb * MIB,
    cpus: limits.cpus,
    processes: limits.processes,
    gpus: 0,
    // In whole hours, so that a sandbox started ahead for one case can serve most others.
    lifetimeSeconds: (Math.ceil((limits.build_seconds + testSeconds) / HOUR_SECONDS) + SPARE_HOURS) * HOUR_SECONDS,
    isFollowed: context.isFollowed?.(),
    onWait: (detail) => context.activity.update({ detail }),
    signal: context.signal,
  };
  return runSandboxTries(context, async (runner, canGoAlone) => {
    const sandbox = await runner.open(spec);
    const bench: Workbench = {
      ...context,
      isFollowed: undefined,
      prepared,
      sandbox,
      work: sandbox.path(WORK),
      keptSource,
      measured: null,
      rebuild: undefined,
      canGoAlone,
      suiteOf: undefined,
      async reopen() {
        // This throws if the machine killed a process here, which the next sandbox would not show.
        await bench.sandbox.measure();
        await bench.sandbox.close();
        bench.sandbox = await runner.open(spec);
        bench.work = bench.sandbox.path(WORK);
        bench.measured = null;
      },
    };
    try {
      return await use(bench);
    } finally {
      await bench.sandbox.close();
    }
  });
}

/** Measures, and names the limit that was hit since the last measurement, if the kernel shows one. */
export async function findBrokenLimit(bench: Workbench, subject: string): Promise<Failure | null> {
  const [before, now] = [bench.measured, await bench.sandbox.measure()];
  const { memory_mb, processes, disk_mb } = bench.prepared.limits;
  bench.measured = now;
  if ((now.oomKills ?? 0) > (before?.oomKills ?? 0)) {
    return { reason: 'out-of-memory', message: `${subject} used more than ${memory_mb} MiB of memory.` };
  }
  if ((now.processLimitHits ?? 0) > (before?.processLimitHits ?? 0)) {
    return { reason: 'process-limit', message: `${subject} started more than ${processes} processes.` };
  }
  return now.diskFull === true
    ? { reason: 'disk-limit', message: `${subject} filled its ${disk_mb} MiB of disk.` }
    : null;
}

/** A watch on the next exec of code under test. */
export function watchCpu(bench: Workbench, limitSeconds: number, isEager: boolean): CpuWatch {
  const { onFeedbackWatch, prepared } = bench;
  const watched = { cpus: prepared.limits.cpus, limitSeconds, isEager: isEager || onFeedbackWatch !== undefined };
  const watch = new CpuWatch(bench.sandbox, watched);
  onFeedbackWatch?.(watch);
  return watch;
}

/** A time-out that the kernel did not measure stands only if no other work of the judge can have caused it. */
export function checkUnmeasured(bench: Workbench, subject: string, log?: Hash): void {
  if (bench.canGoAlone) throw new Starved(subject, null, log);
}

export function timedOut(subject: string, seconds: number): Failure {
  return { reason: 'timeout', message: `${subject} ran past its limit of ${seconds} s.` };
}

export function flooded(subject: string, bytes: number): Failure {
  return { reason: 'output-limit', message: `${subject} printed more than ${Number((bytes / MIB).toFixed(2))} MiB.` };
}

export function describeExit({ exitCode }: Pick<ExecResult, 'exitCode'>): string {
  return exitCode === null ? 'was killed' : `exited with status ${exitCode}`;
}
