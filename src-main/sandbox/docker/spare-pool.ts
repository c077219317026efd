// A spare is discarded after this long, which is well within the margin of a sandbox's lifetime.
const KEPT_MS = 600_000;
const MOST_SPARES = 16;

/** Holds things that are made before they are asked for, one for each key. Each is handed out once. */
export class SparePool<Thing> {
  private readonly discard: (thing: Promise<Thing>) => void;
  private readonly spares = new Map<string, { thing: Promise<Thing>; timer: NodeJS.Timeout }>();

  constructor(discard: (thing: Promise<Thing>) => void) {
    this.discard = discard;
  }

  /** Does nothing when the pool is full, so that no spare is made only to push another out. */
  prepare(key: string, make: () => Promise<Thing>): void {
    if (this.spares.has(key) || this.spares.size === MOST_SPARES) return;
    const thing = make();
    thing.catch(() => undefined);
    this.spares.set(key, { thing, timer: setTimeout(() => this.drop(key), KEPT_MS).unref() });
  }

  /** The spare for this key, if there is one. Making it may have failed, and it may have broken since. */
  take(key: string): Promise<Thing> | null {
    const spare = this.spares.get(key);
    clearTimeout(spare?.timer);
    this.spares.delete(key);
    return spare?.thing ?? null;
  }

  clear(): void {
    for (const key of this.spares.keys()) this.drop(key);
  }

  private drop(key: string): void {
    const thing = this.take(key);
    if (thing !== null) this.discard(thing);
  }
}
