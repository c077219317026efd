import { isDeepStrictEqual } from 'node:util';
import type { Attempt, CaseSet, Decision, JournalEntry, Snapshot } from '../../model/index.ts';
import { chosenSet, compareRankings, type Preview } from '../../scoring/index.ts';
import type { Store } from '../../store/index.ts';
import type { Competition } from '../competition.ts';
import { choosingEntries, interpretFolder } from '../reading.ts';
import { takeSnapshot } from '../take-snapshot.ts';

/** What an organizer is about to do: checked, and not yet written. */
export interface PlannedChange {
  decisions: Decision[];
  /** Another organizer's entries, which keep their own signatures. */
  imported?: JournalEntry[];
  /** Attempts that come to count. */
  selections?: Attempt[];
  /** The cases that it bears on, where their decisions do not say. */
  cases?: string[];
}

function prepare(store: Store, { imported = [], selections = [] }: PlannedChange): void {
  store.journal.append(imported);
  for (const attempt of selections) store.attempts.select(attempt);
}

/** All of it or none. */
export function applyChange(
  competition: Competition,
  plan: PlannedChange,
  signature: { who: string; why: string },
): JournalEntry[] {
  const entries = competition.store.connection.change(() => {
    prepare(competition.store, plan);
    return competition.decide(plan.decisions, signature);
  });
  // The journal cannot flush itself inside a transaction.
  competition.store.connection.database.pragma('wal_checkpoint(PASSIVE)');
  competition.tell('results');
  return entries;
}

/** The set that is ranked by default, unless the plan bears only on the other. */
function setOf(snapshot: Snapshot, { decisions, selections = [], cases = [] }: PlannedChange): CaseSet {
  const touched = new Set([
    ...cases,
    ...[...decisions, ...selections].flatMap((each) => ('case' in each ? each.case : [])),
  ]);
  const sets = snapshot.cases.filter(({ id }) => touched.has(id)).map(({ set }) => set);
  const usual = chosenSet(snapshot, {});
  return sets.includes(usual) ? usual : (sets[0] ?? usual);
}

/** Writes the plan and takes it back, so that the preview comes from the very code that will rank afterwards. */
export async function previewChange(competition: Competition, plan: PlannedChange): Promise<Preview> {
  const { store } = competition;
  const [reading, before] = [await competition.reading(), await competition.snapshot()];
  const after = store.connection.rehearse(() => {
    prepare(store, plan);
    const when = new Date().toISOString();
    store.journal.append(
      plan.decisions.map((decision) => ({ who: 'preview', when, why: 'Not decided yet.', decision })),
    );
    const choices = choosingEntries(store.journal.all());
    const sameChoices = isDeepStrictEqual(choices, choosingEntries(before.journal));
    return takeSnapshot(store, sameChoices ? reading : interpretFolder(store, reading.folder, choices));
  });
  return compareRankings(before, after, { set: setOf(after, plan) });
}
