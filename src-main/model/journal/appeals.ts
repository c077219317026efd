import type { Hash } from '../../lib/index.ts';
import { standingEntries, type DecisionOf, type JournalEntry } from './decisions.ts';
import { entriesInForce } from './in-force.ts';

type Answer = JournalEntry & { decision: DecisionOf<'appeal-answer'> };

export type Remedy = DecisionOf<'appeal-answer'>['remedies'][number];

export interface Appeal extends Pick<DecisionOf<'appeal'>, 'team' | 'about' | 'received'> {
  /** Also the id of its item in Triage. */
  id: string;
  key: Hash;
  case: string | null;
  reason: string;
  /** `withdrawn`: an organizer undid the entry that took it in. */
  state: 'open' | 'upheld' | 'dismissed' | 'withdrawn';
  answer: Answer | null;
}

export const shortAppealId = (key: Hash): string => key.slice(0, 10);

/** Oldest first. An upheld appeal is open again once one of its remedies is undone or overruled. */
export function appealsOf(journal: readonly JournalEntry[]): Appeal[] {
  if (!journal.some(({ decision }) => decision.kind === 'appeal')) return [];
  const inForce = new Set(entriesInForce(journal).map(({ id }) => id));
  const answers = new Map<Hash, Answer>();
  const standing = new Set<Hash>();
  for (const { decision, ...entry } of standingEntries(journal)) {
    if (decision.kind === 'appeal') standing.add(decision.appeal);
    if (decision.kind === 'appeal-answer') answers.set(decision.appeal, { ...entry, decision });
  }

  const answerTo = (key: Hash): Pick<Appeal, 'state' | 'answer'> => {
    if (!standing.has(key)) return { state: 'withdrawn', answer: null };
    const answer = answers.get(key);
    if (!answer?.decision.remedies.every(({ entry }) => entry === null || inForce.has(entry)))
      return { state: 'open', answer: null };
    return { state: answer.decision.ruling === 'uphold' ? 'upheld' : 'dismissed', answer };
  };

  // After a merge, two entries may hold the same appeal.
  const appeals = new Map<Hash, Appeal>();
  for (const { why: reason, decision } of journal) {
    if (decision.kind !== 'appeal' || appeals.has(decision.appeal)) continue;
    const { appeal: key, team, onCase: caseId, about, received } = decision;
    appeals.set(key, { id: shortAppealId(key), key, team, case: caseId, about, received, reason, ...answerTo(key) });
  }
  return [...appeals.values()];
}
