import type { Attempt, Decision, JournalEntry } from '../../model/index.ts';
import type { Store } from '../../store/index.ts';
import type { Competition } from '../competition.ts';
import { afterCheck } from '../reviewer.ts';

/** What an organizer is about to do: checked, and not yet written. */
export interface PlannedChange {
  decisions: Decision[];
  /** Another organizer's entries, which keep their own signatures. */
  imported?: JournalEntry[];
  /** Attempts that come to count. */
  selections?: Attempt[];
  /** The cases that the change bears on, where its decisions name none, as an undo does not. */
  cases?: string[];
}

/** Writes all of the change but its own decisions, which need a signature. */
export function writeUnsigned(store: Store, { imported = [], selections = [] }: PlannedChange): void {
  store.journal.append(imported);
  for (const attempt of selections) store.attempts.select(attempt);
}

/** Writes the whole change, or nothing of it. */
export function applyChange(
  competition: Competition,
  change: PlannedChange,
  signature: { who: string; why: string },
): JournalEntry[] {
  const { decisions, imported = [] } = change;
  const write = (): JournalEntry[] => {
    writeUnsigned(competition.store, change);
    return competition.decide(decisions, signature);
  };
  // Checked inside the transaction, so that no other process decides in between.
  const entries = competition.store.connection.change(() =>
    afterCheck(
      (reviewer) => reviewer.checkDecisions?.([...imported.map(({ decision }) => decision), ...decisions]),
      write,
    ),
  );
  competition.store.journal.flush();
  competition.tell('results');
  return entries;
}

/**
 * For a plan that is made on another thread. It is made again if somebody decided meanwhile, or if a result that it
 * would replace was judged meanwhile. Any other new result might as well have come just after the change.
 */
export async function planAndApply(
  competition: Competition,
  plan: () => Promise<PlannedChange>,
  signature: { who: string; why: string },
): Promise<JournalEntry[]> {
  const { journal, attempts } = competition.store;
  for (;;) {
    const [entryCount, lastAttempt] = [journal.count(), attempts.lastId()];
    const change = await plan();
    const isJudgedSince = (each: Attempt): boolean =>
      (attempts.selectedFor(each.team, each.case)?.id ?? 0) > lastAttempt;
    if (journal.count() === entryCount && !change.selections?.some(isJudgedSince))
      return applyChange(competition, change, signature);
  }
}
