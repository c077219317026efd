import { hashValue, keyOf } from '../../lib/index.ts';
import { chainEntry, standingEntries, type JournalEntry, type Snapshot } from '../../model/index.ts';
import { WITHHELD } from './redact-facts.ts';

/** The entries that decide on a weakness, and those that undo such an entry. */
function entriesOnWeaknesses(journal: readonly JournalEntry[]): Set<string> {
  const ids = new Set<string>();
  for (const { id, decision } of journal) {
    if (decision.kind === 'weakness' || (decision.kind === 'undo' && ids.has(decision.entry))) ids.add(id);
  }
  return ids;
}

/**
 * Keeps which kinds of weakness each case has, and which are accepted. The evidence and the organizer's reason may name a
 * private test. So may a key, since the names that it was hashed from are easy to guess: it becomes a place in the list.
 */
export function redactWeaknesses(snapshot: Snapshot): Snapshot {
  const publicKeys = new Map<string, string>();
  const cases = snapshot.cases.map((item) => {
    const weaknesses = item.weaknesses?.map(({ kind, title, key }, at) => {
      publicKeys.set(keyOf(item.id, key), hashValue(at));
      return { kind, title, key: hashValue(at), message: WITHHELD, evidence: {} };
    });
    return weaknesses === undefined ? item : { ...item, weaknesses };
  });
  const secret = entriesOnWeaknesses(snapshot.journal);
  if (secret.size === 0) return { ...snapshot, cases };

  const standing = new Set(standingEntries(snapshot.journal));
  const journal: JournalEntry[] = [];
  for (const entry of snapshot.journal) {
    const { decision } = entry;
    if (!secret.has(entry.id)) journal.push(chainEntry(journal.at(-1), entry));
    if (decision.kind !== 'weakness' || !standing.has(entry)) continue;
    const key = publicKeys.get(keyOf(decision.case, decision.key));
    if (key === undefined) continue;
    journal.push(chainEntry(journal.at(-1), { ...entry, why: WITHHELD, decision: { ...decision, key } }));
  }
  return { ...snapshot, cases, journal };
}
