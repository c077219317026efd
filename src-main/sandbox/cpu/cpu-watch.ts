import type { Sandbox } from '../sandbox.ts';
import type { CpuSample } from './cpu-sample.ts';
import { intervalBetween, lostShareOf, type Interval } from './lost-time.ts';

const SAMPLES_A_LIMIT = 20;
const PERIOD_SECONDS = { least: 0.1, most: 2 };
// Code may fail by a time limit of its own, long before ours. So the first samples come this soon.
const EARLY = { periodSeconds: 0.4, shareOfElapsed: 0.25 };
const OVERTIME = { limits: 15, seconds: 600 };

/** How far past its limit starved code may run. */
export function mostOvertimeSeconds(limitSeconds: number): number {
  return Math.min(OVERTIME.limits * limitSeconds, OVERTIME.seconds);
}

interface Watched {
  /** As promised to the sandbox. */
  cpus: number;
  limitSeconds: number;
  /** Samples from the start, and often at first. Otherwise an exec that ends quickly is never sampled. */
  isEager?: boolean;
}

/** Samples the kernel's counters while an exec runs, to tell how much of its time went to other work on the machine. */
export class CpuWatch {
  private readonly sandbox: Pick<Sandbox, 'sampleCpu'>;
  private readonly watched: Watched;
  private readonly startedMs = performance.now();
  private readonly intervals: (Interval & { endedMs: number })[] = [];
  private last: CpuSample | null = null;
  private timer: NodeJS.Timeout | undefined;
  private stoppedMs: number | null = null;

  constructor(sandbox: Pick<Sandbox, 'sampleCpu'>, watched: Watched) {
    this.sandbox = sandbox;
    this.watched = watched;
  }

  /** Watches until `work` has settled. */
  async during<Result>(work: Promise<Result>): Promise<Result> {
    this.sampleAfter(this.watched.isEager ? 0 : this.periodSeconds());
    try {
      return await work;
    } finally {
      this.stoppedMs = performance.now();
      clearTimeout(this.timer);
    }
  }

  /** The share that was lost of the last so many seconds, or of those before a later part. Null if not measured. */
  lostShare(lastSeconds: number = Infinity, laterSeconds: number = 0): number | null {
    const toMs = (this.stoppedMs ?? performance.now()) - laterSeconds * 1000;
    const fromMs = toMs - lastSeconds * 1000;
    return lostShareOf(
      this.intervals.filter(({ endedMs, seconds }) => endedMs > fromMs && endedMs - seconds * 1000 < toMs),
    );
  }

  /** Time that no sample covers is taken to be like the rest. */
  lostSeconds(): number | null {
    const share = this.lostShare();
    return share === null ? null : share * this.elapsedSeconds();
  }

  /** What this watch lost while the other was running. */
  lostSecondsDuring({ startedMs, stoppedMs }: CpuWatch): number {
    const within = this.intervals.filter(({ endedMs }) => endedMs > startedMs && endedMs <= (stoppedMs ?? Infinity));
    return within.reduce((sum, { lostSeconds }) => sum + lostSeconds, 0);
  }

  private elapsedSeconds(): number {
    return ((this.stoppedMs ?? performance.now()) - this.startedMs) / 1000;
  }

  private periodSeconds(): number {
    const { limitSeconds, isEager } = this.watched;
    const seconds = Math.min(limitSeconds, isEager ? this.elapsedSeconds() : Infinity) / SAMPLES_A_LIMIT;
    const early = Math.max(EARLY.periodSeconds, EARLY.shareOfElapsed * this.elapsedSeconds());
    return Math.min(Math.max(seconds, PERIOD_SECONDS.least), early, PERIOD_SECONDS.most);
  }

  private sampleAfter(seconds: number): void {
    // Sampling fails only if the container has, and the exec reports that.
    this.timer = setTimeout(() => void this.sample().catch(() => undefined), seconds * 1000);
  }

  private async sample(): Promise<void> {
    const sample = await this.sandbox.sampleCpu();
    if (this.stoppedMs !== null) return;
    const interval = sample && this.last && intervalBetween(this.last, sample, this.watched.cpus);
    if (interval) this.intervals.push({ ...interval, endedMs: performance.now() });
    this.last = sample;
    this.sampleAfter(this.periodSeconds());
  }
}
