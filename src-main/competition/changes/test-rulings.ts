import { groupBy, type Hash } from '../../lib/index.ts';
import { standingEntries, type DecisionOf, type JournalEntry } from '../../model/index.ts';

export type TestRuling = JournalEntry & { decision: DecisionOf<'rebuttal-test'> };

/** The standing rulings by case, and within a case by subject. */
export function testRulings(journal: readonly JournalEntry[]): Map<string, Map<Hash, TestRuling>> {
  const rulings = standingEntries(journal).filter(
    (entry): entry is TestRuling => entry.decision.kind === 'rebuttal-test',
  );
  return new Map(
    [...groupBy(rulings, ({ decision }) => decision.case)].map(([id, group]) => [
      id,
      new Map(group.map((entry) => [entry.decision.test, entry])),
    ]),
  );
}
