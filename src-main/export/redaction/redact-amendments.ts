import { chainEntry, type JournalEntry, type Snapshot } from '../../model/index.ts';

/** An amendment holds its reason twice: masked, and as the organizer typed it. */
export function redactAmendments(snapshot: Snapshot): Snapshot {
  const shownWhy = ({ decision, why }: JournalEntry): string => {
    const [masked = why] = decision.kind === 'amend' ? decision.changes : [];
    return masked.startsWith(why.trim()) ? why : masked;
  };
  if (snapshot.journal.every((entry) => shownWhy(entry) === entry.why)) return snapshot;
  const journal: JournalEntry[] = [];
  // An entry's id follows from its reason, and an undoing must still find the entry.
  const newIds = new Map<string, string>();
  for (const entry of snapshot.journal) {
    const { decision: old } = entry;
    const decision = old.kind === 'undo' ? { ...old, entry: newIds.get(old.entry) ?? old.entry } : old;
    const shown = chainEntry(journal.at(-1), { ...entry, why: shownWhy(entry), decision });
    newIds.set(entry.id, shown.id);
    journal.push(shown);
  }
  return { ...snapshot, journal };
}
