import { hashValue } from '../../lib/index.ts';
import type { JournalEntry } from './decisions.ts';

export type JournalDraft = Pick<JournalEntry, 'who' | 'when' | 'why' | 'decision'>;

export function chainEntry(
  previous: JournalEntry | undefined,
  { who, when, why, decision }: JournalDraft,
): JournalEntry {
  const id = hashValue({ who, when, why, decision });
  return { id, who, when, why, decision, link: hashValue([previous?.link ?? null, id]) };
}

/** The index of the first entry that was altered, or that follows a removed one; null when the chain is whole. */
export function findBrokenLink(journal: readonly JournalEntry[]): number | null {
  const index = journal.findIndex((entry, at) => {
    const expected = chainEntry(journal[at - 1], entry);
    return expected.id !== entry.id || expected.link !== entry.link;
  });
  return index === -1 ? null : index;
}
