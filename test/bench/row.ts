export interface BenchOptions {
  /** Every size as the targets state it, where a quick run times a sample of a slow baseline. */
  full: boolean;
  /** An empty folder, removed afterwards. */
  folder: string;
}

/** One line of the table. */
export interface Figure {
  work: string;
  /** What each side took. A sample must say so here. */
  measured: string;
  reached: string;
  target: string;
  met: boolean;
}

/** What each file of rows/ exports as `measure`. It throws when the two sides disagree, but never for being slow. */
export type Row = (options: BenchOptions) => Promise<Figure[]>;

export async function timed<Result>(work: () => Promise<Result>) {
  const startedMs = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - startedMs) / 1000 };
}

export function range(count: number) {
  return Array.from({ length: count }, (_, at) => at);
}
