const CPU_READING_MS = 500;

/** The longest that one agent's clock stands still for a provider, in all. */
export const MOST_OUTAGE_SECONDS = 1800;

interface Span {
  fromMs: number;
  /** Infinity while it lasts. */
  untilMs: number;
}

interface Outage extends Span {
  /** Readings of the agent's CPU time. Null where the runner has none. */
  fromCpuSeconds: number | null;
  untilCpuSeconds: number | null;
}

export interface PossibleOutage {
  /** The provider is to blame for the time since the call began. */
  confirm(): void;
  end(): void;
}

/** The milliseconds of `outer` that no span of `inner` covers. `inner` is in the order of its starts. */
function uncoveredMs(outer: Span, inner: readonly Span[]): number {
  let [atMs, freeMs] = [outer.fromMs, 0];
  for (const { fromMs, untilMs } of inner) {
    freeMs += Math.max(0, Math.min(fromMs, outer.untilMs) - atMs);
    atMs = Math.max(atMs, untilMs);
  }
  return freeMs + Math.max(0, outer.untilMs - atMs);
}

/**
 * The time that an agent lost to a provider in trouble. The agent runs on during an outage, so only time in which it got
 * nothing done counts: no other call was being answered, no feedback build ran, and it used no CPU.
 */
export class Outages {
  private readonly readCpuSeconds: () => Promise<number | null>;
  private readonly readMs: () => number;
  private readonly outages: Outage[] = [];
  private readonly served = new Set<Span>();

  constructor(readCpuSeconds: () => Promise<number | null>, readMs: () => number = () => performance.now()) {
    this.readCpuSeconds = () => readCpuSeconds().catch(() => null);
    this.readMs = readMs;
  }

  seconds(): number {
    const nowMs = this.readMs();
    return this.merged().reduce((sum, { fromMs, untilMs, fromCpuSeconds, untilCpuSeconds }) => {
      const idleSeconds = uncoveredMs({ fromMs, untilMs: Math.min(untilMs, nowMs) }, [...this.served]) / 1000;
      const cpuSeconds = Math.max(0, (untilCpuSeconds ?? 0) - (fromCpuSeconds ?? Infinity));
      return sum + Math.max(0, idleSeconds - cpuSeconds);
    }, 0);
  }

  /** The clock runs during `work`, even in an outage, unless the work turns out to have given the agent nothing. */
  async serving<Result>(work: () => Promise<Result>, wasUseless?: (result: Result) => boolean): Promise<Result> {
    const span = { fromMs: this.readMs(), untilMs: Infinity };
    this.served.add(span);
    try {
      const result = await work();
      if (wasUseless?.(result)) this.served.delete(span);
      return result;
    } finally {
      span.untilMs = this.readMs();
    }
  }

  /** Call this as a model call begins. */
  watch(): PossibleOutage {
    const outage: Outage = { fromMs: this.readMs(), untilMs: Infinity, fromCpuSeconds: null, untilCpuSeconds: null };
    const read = (which: 'fromCpuSeconds' | 'untilCpuSeconds'): void =>
      void this.readCpuSeconds().then((seconds) => (outage[which] = seconds ?? outage[which]));
    let timer: NodeJS.Timeout | undefined;
    read('fromCpuSeconds');
    return {
      confirm: () => {
        if (timer !== undefined) return;
        this.outages.push(outage);
        read('untilCpuSeconds');
        timer = setInterval(() => read('untilCpuSeconds'), CPU_READING_MS);
      },
      end: () => {
        outage.untilMs = this.readMs();
        if (timer !== undefined) read('untilCpuSeconds');
        clearInterval(timer);
      },
    };
  }

  /** Calls side by side meet the same outage, which must count once. */
  private merged(): Outage[] {
    const merged: Outage[] = [];
    for (const outage of this.outages.toSorted((a, b) => a.fromMs - b.fromMs)) {
      const last = merged.at(-1);
      if (last === undefined || last.untilMs < outage.fromMs) merged.push({ ...outage });
      else {
        last.untilMs = Math.max(last.untilMs, outage.untilMs);
        last.untilCpuSeconds = Math.max(last.untilCpuSeconds ?? 0, outage.untilCpuSeconds ?? 0);
      }
    }
    return merged;
  }
}
