// Only a row of short and equal sandboxes repays the one that is left over at its end.
const ROW_LENGTH = 4;
const SHORT_MS = 20_000;

/** Makes the next of a row of equal things while the last is still in use. Each is handed out once. */
export class Ahead<Thing> {
  private readonly discard: (thing: Promise<Thing>) => void;
  private row = { key: '', length: 0, lastMs: 0 };
  private spare: { thing: Promise<Thing>; timer: NodeJS.Timeout } | null = null;

  constructor(discard: (thing: Promise<Thing>) => void) {
    this.discard = discard;
  }

  /** What was made ahead under this key, if anything. It may have failed, or have been spoilt since. */
  take(key: string, make: () => Promise<Thing>): Promise<Thing> | null {
    const nowMs = performance.now();
    const goesOn = key === this.row.key && nowMs - this.row.lastMs < SHORT_MS;
    if (!goesOn) this.clear();
    this.row = { key, length: goesOn ? this.row.length + 1 : 1, lastMs: nowMs };
    const taken = this.release();
    if (this.row.length >= ROW_LENGTH) {
      this.spare = { thing: make(), timer: setTimeout(() => this.clear(), SHORT_MS).unref() };
      this.spare.thing.catch(() => undefined);
    }
    return taken;
  }

  clear(): void {
    const thing = this.release();
    if (thing !== null) this.discard(thing);
  }

  private release(): Promise<Thing> | null {
    const { spare } = this;
    clearTimeout(spare?.timer);
    this.spare = null;
    return spare?.thing ?? null;
  }
}
