export const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const LATE = Symbol('late');

/** The promise's value, or `LATE` after so many seconds. */
export async function within<Value>(seconds: number, promise: Promise<Value>): Promise<Value | typeof LATE> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<typeof LATE>((resolve) => {
    // If this process was itself held up, read the input that arrived meanwhile before calling the work late.
    timer = setTimeout(() => setImmediate(resolve, LATE), Math.min(seconds * 1000, LONGEST_TIMER_MS));
  });
  try {
    return await Promise.race([promise, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Stops waiting, with the signal's reason, when it is aborted. */
export async function unlessAborted<Value>(signal: AbortSignal, promise: Promise<Value>): Promise<Value> {
  let onAbort = (): void => undefined;
  const aborted = new Promise<never>((_, reject) => (onAbort = () => reject(signal.reason as Error)));
  if (signal.aborted) onAbort();
  signal.addEventListener('abort', onAbort);
  try {
    return await Promise.race([aborted, promise]);
  } finally {
    signal.removeEventListener('abort', onAbort);
  }
}

/** Work that runs in the background, and that can be waited for as a whole. */
export class Background {
  private readonly pending = new Set<Promise<unknown>>();

  add(work: Promise<unknown>): void {
    const settled: Promise<unknown> = work.catch(() => undefined).finally(() => this.pending.delete(settled));
    this.pending.add(settled);
  }

  async finish(): Promise<void> {
    while (this.pending.size > 0) await Promise.all(this.pending);
  }
}

/** Like `Promise.all`, but nothing is still running when it rejects. */
export async function settleAll<Result>(work: readonly Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
