import { inMib, PATCH_LIMITS } from '../limits.ts';
import type { PatchOptions, Refused } from '../types.ts';

/** Ends the reading of a patch. It never leaves this folder: callers get a `Refused`. */
export class Refusal extends Error {
  readonly reason: 'unreadable-patch' | 'does-not-apply' | 'forbidden-path';

  constructor(reason: Refusal['reason'], message: string) {
    super(message);
    this.reason = reason;
  }
}

/** `index` counts the patch's lines from 0. */
export function unreadable(index: number, cause: string): Refusal {
  return new Refusal('unreadable-patch', `Line ${index + 1} of the patch: ${cause}`);
}

export function doesNotApply(message: string): Refusal {
  return new Refusal('does-not-apply', message);
}

const EXCESS = {
  contentBytes: `The patch reads and writes more than the limit of ${inMib(PATCH_LIMITS.contentBytes)}.`,
  contentLines: `The files that the patch changes have more than the limit of ${PATCH_LIMITS.contentLines} lines.`,
  comparisons: 'Placing the hunks takes more comparisons than the limit. Give them their right line numbers.',
};

/** Keeps the notes on one patch's mends, and counts its work against the limits. */
export class PatchLedger {
  readonly strict: boolean;
  readonly lenient: boolean;
  readonly exactPaths: boolean;
  private readonly noted = new Set<string>();
  private readonly spent = { contentBytes: 0, contentLines: 0, comparisons: 0 };

  constructor({ strict, lenient = false, exactPaths = false }: PatchOptions) {
    this.strict = strict;
    this.lenient = lenient;
    this.exactPaths = exactPaths;
  }

  get notes(): string[] {
    const notes = [...this.noted];
    return notes.length > 20 ? [...notes.slice(0, 20), `${notes.length - 20} more notes are left out.`] : notes;
  }

  note(sentence: string): void {
    this.noted.add(sentence);
  }

  mend(damage: string, remedy: string, reason: Refusal['reason'] = 'unreadable-patch'): void {
    if (this.strict) throw new Refusal(reason, `${damage}, and with "patches: strict" nothing is mended.`);
    this.note(`${damage}; ${remedy}.`);
  }

  spend(what: keyof typeof EXCESS, amount: number): void {
    this.spent[what] += amount;
    if (this.spent[what] > PATCH_LIMITS[what]) throw new Refusal('unreadable-patch', EXCESS[what]);
  }

  /** Turns a refusal into a result. */
  attempt<Result>(work: () => Result): Result | Refused {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: 'refused', failure: { reason: error.reason, message: error.message }, notes: this.notes };
    }
  }
}
