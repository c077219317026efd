/** The time that an agent is charged for. */
export class AgentClock {
  private readonly readMs: () => number;
  private readonly readOutageSeconds: () => number;
  private startedMs: number | null = null;
  private readonly pauses: { fromMs: number; untilMs: number }[] = [];

  constructor(readMs: () => number = () => performance.now(), readOutageSeconds: () => number = () => 0) {
    this.readMs = readMs;
    this.readOutageSeconds = readOutageSeconds;
  }

  start(): void {
    this.startedMs = this.readMs();
  }

  pausedSeconds(): number {
    const nowMs = this.readMs();
    const pausedMs = this.pauses.reduce((sum, { fromMs, untilMs }) => sum + Math.min(untilMs, nowMs) - fromMs, 0);
    return pausedMs / 1000 + this.readOutageSeconds();
  }

  seconds(): number {
    return this.startedMs === null ? 0 : (this.readMs() - this.startedMs) / 1000 - this.pausedSeconds();
  }

  /** Stands still for all of `work`, which uses up nothing of a pause that it falls in. */
  async excuse<Result>(work: () => Promise<Result>): Promise<Result> {
    const around = this.pauses.find(({ untilMs }) => untilMs > this.readMs());
    if (around === undefined) return this.pauseFor(Infinity, work);
    const leftMs = around.untilMs - this.readMs();
    around.untilMs = Infinity;
    try {
      return await work();
    } finally {
      around.untilMs = this.readMs() + leftMs;
    }
  }

  /** Stands still during `work`, but no longer than `mostSeconds`, so that slow work buys an agent no time. */
  async pauseFor<Result>(mostSeconds: number, work: () => Promise<Result>): Promise<Result> {
    const fromMs = this.readMs();
    const pause = { fromMs, untilMs: fromMs + mostSeconds * 1000 };
    this.pauses.push(pause);
    try {
      return await work();
    } finally {
      pause.untilMs = Math.min(pause.untilMs, this.readMs());
    }
  }
}
