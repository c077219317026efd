import { keyOf } from '../../lib/index.ts';
import { standingEntries, type Decision, type JournalEntry } from './decisions.ts';

/** What a decision is about, for the kinds that mean the same in every copy of a competition. */
export function subjectOf(decision: Decision): string | null {
  switch (decision.kind) {
    case 'finding':
      return keyOf(decision.kind, decision.case, decision.change, decision.rule);
    case 'weakness':
      return keyOf(decision.kind, decision.case, decision.key);
    case 'similarity':
      return keyOf(decision.kind, decision.signal);
    case 'void-case':
      return keyOf(decision.kind, decision.case);
    case 'disqualify':
      return keyOf(decision.kind, decision.team);
    case 'rebuttal-test':
      return keyOf(decision.kind, decision.case, decision.test);
    case 'appeal':
    case 'appeal-answer':
      return keyOf(decision.kind, decision.appeal);
    default:
      return null;
  }
}

/** The decisions that are neither undone nor replaced by another ruling, and the undoings that keep a decision undone. */
export function entriesInForce(journal: readonly JournalEntry[]): JournalEntry[] {
  const rulingOf = ({ decision }: JournalEntry): string | null => ('ruling' in decision ? decision.ruling : null);
  const standing = standingEntries(journal);
  const standingIds = new Set(standing.map(({ id }) => id));
  const lastRulings = new Map(standing.map((entry) => [subjectOf(entry.decision), rulingOf(entry)]));
  const undoings = new Set(journal.flatMap(({ id, decision }) => (decision.kind === 'undo' ? id : [])));
  return journal.filter((entry) => {
    const { id, decision } = entry;
    if (decision.kind === 'undo') return !standingIds.has(decision.entry) && !undoings.has(decision.entry);
    const subject = subjectOf(decision);
    return standingIds.has(id) && (subject === null || lastRulings.get(subject) === rulingOf(entry));
  });
}
