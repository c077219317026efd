import { OrganizerFault, unlessAborted } from '../../lib/index.ts';
import type { ExecResult, ExecSpec, Measurement, Sandbox, SandboxSpec } from '../sandbox.ts';
import { checkMemoryWasGiven, heldBytes, parseMeasurement, UNMEASURED } from './cgroup.ts';
import { CutOff, NotStarted } from './container.ts';
import { runExec } from './exec.ts';
import type { SupervisedContainer } from './supervised-container.ts';
import { parseCpuSample, type CpuSample } from '../cpu/cpu-sample.ts';

// Starting a command takes the runtime a few megabytes of the sandbox's own memory.
const START_BYTES = 32 << 20;

export class SupervisedSandbox implements Sandbox {
  private readonly spec: SandboxSpec;
  private readonly main: SupervisedContainer;
  private readonly companion: SupervisedContainer | null;
  private readonly remove: () => void;
  private readonly closing = new AbortController();
  private readonly onAbort = (): void => void this.close();
  private used = false;

  constructor(spec: SandboxSpec, main: SupervisedContainer, companion: SupervisedContainer | null, remove: () => void) {
    this.spec = spec;
    this.main = main;
    this.companion = companion;
    this.remove = remove;
    spec.signal.addEventListener('abort', this.onAbort);
  }

  path(path: string): string {
    return path;
  }

  async exec(spec: ExecSpec): Promise<ExecResult> {
    const target = spec.inCompanion ? this.companion : this.main;
    if (target === null) throw new Error('This sandbox has no companion.');
    const startedMs = performance.now();
    const stopped = (ending: ExecResult['ending']): ExecResult => {
      return { ending, exitCode: null, seconds: (performance.now() - startedMs) / 1000 };
    };
    try {
      this.closing.signal.throwIfAborted();
      return await unlessAborted(this.closing.signal, this.run(target, spec, stopped));
    } catch (error) {
      this.spec.signal.throwIfAborted();
      if (error === this.closing.signal.reason) return stopped('exited');
      throw error;
    }
  }

  async measure(): Promise<Measurement> {
    this.spec.signal.throwIfAborted();
    if (this.closing.signal.aborted) return UNMEASURED;
    const lines = await unlessAborted(this.spec.signal, this.main.order('measure'));
    if (lines !== null) {
      const measured = parseMeasurement(lines);
      const counters = this.spec.isEntrysImage ? await this.trustedCounters() : lines;
      if (counters === null) return { ...measured, ...(await this.main.consumption()) };
      checkMemoryWasGiven(counters, this.spec.memoryBytes, this.main.hasOuterLimit);
      return { ...parseMeasurement(counters), diskFull: measured.diskFull };
    }
    // The cgroup went with the container.
    const stopCause = await this.main.stopCause();
    if (stopCause === 'out-of-memory') return { ...UNMEASURED, oomKills: 1, method: 'engine' };
    return stopCause === 'out-of-disk' ? { ...UNMEASURED, diskFull: true, method: 'engine' } : UNMEASURED;
  }

  async cpuSeconds(): Promise<number | null> {
    const counters = await this.trustedCounters();
    return (counters === null ? await this.main.consumption() : parseMeasurement(counters)).cpuSeconds;
  }

  async sampleCpu(): Promise<CpuSample | null> {
    if (!this.spec.isEntrysImage) {
      const lines = (await this.main.order('sample')) ?? [];
      return parseCpuSample(lines, parseMeasurement(lines).cpuSeconds);
    }
    // The entry's own shell could say anything. The companion sees the same machine, but not the entry's threads.
    const [lines, used] = await Promise.all([this.companion?.order('sample'), this.cpuSeconds()]);
    const sample = parseCpuSample(lines ?? [], used);
    return (
      sample && {
        ...sample,
        runnable: null,
        threads: new Map(),
        ...(!this.companion?.isWatching && { pressure: null }),
      }
    );
  }

  close(): Promise<void> {
    if (!this.closing.signal.aborted) {
      this.closing.abort();
      this.spec.signal.removeEventListener('abort', this.onAbort);
      this.main.hangUp();
      this.companion?.hangUp();
      this.remove();
    }
    return Promise.resolve();
  }

  /** Null if only an entry's own shell could read them. The engine must then be asked. */
  private async trustedCounters(): Promise<string[] | null> {
    if (!this.spec.isEntrysImage) return (await this.main.order('counters')) ?? [];
    return this.companion?.isWatching ? this.companion.order('counters') : null;
  }

  private async run(
    target: SupervisedContainer,
    spec: ExecSpec,
    stopped: (ending: ExecResult['ending']) => ExecResult,
  ): Promise<ExecResult> {
    const usedBefore = this.used;
    this.used = true;
    const [attempt] = await Promise.allSettled([
      target
        .stopCause()
        .then((stopCause) => (stopCause === null ? runExec(target, spec, this.closing.signal) : stopped('exited'))),
    ]);
    this.closing.signal.throwIfAborted();
    // Any answer from the supervisor proves that the container outlived the script, so the exit status is the script's
    // own.
    await (spec.inCompanion || target.resident?.isIdle ? target.order('hello') : target.killAll());
    const stopCause = await target.stopCause();
    if (attempt.status === 'fulfilled') {
      if (stopCause === null) return attempt.value;
      return { ...attempt.value, exitCode: null, ...(stopCause === 'expired' && { ending: 'timeout' }) };
    }
    const error: unknown = attempt.reason;
    const followsFromStop =
      error instanceof CutOff || (error instanceof OrganizerFault && error.reason === 'engine-error');
    if (stopCause !== null && followsFromStop) {
      return stopped(stopCause === 'expired' ? 'timeout' : 'exited');
    }
    if (error instanceof NotStarted && usedBefore && (await this.memoryRanOut())) return stopped('exited');
    throw error;
  }

  /** Files count as memory after their writer has exited, and can leave too little to start the next command. */
  private async memoryRanOut(): Promise<boolean> {
    const { oomKills, peakMemoryBytes } = await this.measure();
    const bytes = peakMemoryBytes ?? heldBytes((await this.trustedCounters()) ?? []);
    // The cache of files on disk raises the peak too, but the kernel frees it when memory is needed.
    const wasFull = this.spec.disk === undefined && bytes > this.spec.memoryBytes - START_BYTES;
    return (oomKills ?? 0) > 0 || wasFull;
  }
}
