import { chainEntry, type JournalEntry, type Snapshot } from '../../model/index.ts';

/** An appeal and its answer are between one team and the organizers. Neither moves a score, and an open one is a caveat. */
export function redactAppeals(snapshot: Snapshot): Snapshot {
  const secret = new Set<string>();
  for (const { id, decision } of snapshot.journal) {
    const isOnAppeal = decision.kind === 'undo' ? secret.has(decision.entry) : 'appeal' in decision;
    if (isOnAppeal) secret.add(id);
  }
  if (secret.size === 0) return snapshot;
  const journal: JournalEntry[] = [];
  for (const entry of snapshot.journal) if (!secret.has(entry.id)) journal.push(chainEntry(journal.at(-1), entry));
  return { ...snapshot, journal };
}
