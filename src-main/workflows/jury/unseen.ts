import { InputError, plural } from '../../lib/index.ts';
import { subjectOf, type Decision, type JournalEntry } from '../../model/index.ts';

/** An undoing is about what the undone entry is about. */
function subjectsIn(journal: readonly JournalEntry[]): (decision: Decision) => string | null {
  const byId = new Map(journal.map(({ id, decision }) => [id, decision]));
  const subject = (decision: Decision): string | null => {
    if (decision.kind !== 'undo') return subjectOf(decision);
    const undone = byId.get(decision.entry);
    return (undone && subject(undone)) ?? decision.entry;
  };
  return subject;
}

/** Refuses to decide a subject that somebody else has decided since the first `seen` entries of the journal. */
export function checkNothingUnseen(
  journal: readonly JournalEntry[],
  decisions: readonly Decision[],
  { name, seen }: { name: string; seen: number },
): void {
  const others = journal.slice(seen).filter(({ who }) => who !== name);
  if (others.length === 0) return;
  const subject = subjectsIn(journal);
  const lastBySubject = new Map(others.map((entry) => [subject(entry.decision), entry]));
  lastBySubject.delete(null);
  const [first, ...more] = decisions.flatMap((decision) => {
    const entry = lastBySubject.get(subject(decision));
    // Whoever undoes an entry by its id has seen it.
    return entry === undefined || (decision.kind === 'undo' && decision.entry === entry.id) ? [] : entry;
  });
  if (first === undefined) return;
  const { who, when, why, decision } = first;
  const ruling = 'ruling' in decision ? decision.ruling : decision.kind;
  const where = 'case' in decision ? ` on ${decision.case}` : '';
  const rest = more.length === 0 ? '' : ` The same goes for ${plural(more.length, 'more item')}.`;
  throw new InputError(
    `${who} has decided this meanwhile, at ${when.slice(0, 16).replace('T', ' ')} UTC: ${ruling}${where}, "${why}"${rest}`,
    'Nothing of yours was written. Look at it again, and decide anew if you still disagree.',
  );
}
