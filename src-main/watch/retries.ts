const FIRST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 30 * 60_000;

/** Spaces out work that stays undone, as when the engine is down. The wait doubles with each try. */
export class Retries {
  private readonly tried = new Map<string, { waitMs: number; atMs: number }>();
  private readonly isOnce: boolean;

  /** With `isOnce`, nothing is tried a second time. */
  constructor(isOnce: boolean) {
    this.isOnce = isOnce;
  }

  /** The first piece of work whose turn has come, which then counts as tried. Work that is no longer listed is forgotten. */
  next<Work>(undone: readonly Work[], keyOf: (work: Work) => string): Work | undefined {
    const keys = undone.map(keyOf);
    const listed = new Set(keys);
    for (const key of this.tried.keys()) if (!listed.has(key)) this.tried.delete(key);
    const at = keys.findIndex((key) => (this.tried.get(key)?.atMs ?? 0) <= performance.now());
    const key = keys[at];
    if (key === undefined) return undefined;
    const waitMs = Math.min(2 * (this.tried.get(key)?.waitMs ?? FIRST_WAIT_MS / 2), LONGEST_WAIT_MS);
    this.tried.set(key, { waitMs, atMs: this.isOnce ? Infinity : performance.now() + waitMs });
    return undone[at];
  }
}
