import type { CompetitionView, PlannedChange } from '../../../competition/index.ts';
import { canonicalJson, InputError, keyOf } from '../../../lib/index.ts';
import { standingEntries, type Attempt, type Decision, type JournalEntry } from '../../../model/index.ts';
import type { Store } from '../../../store/index.ts';
import { findById, inboxOf } from '../inbox/inbox.ts';
import { checkKeepsSealedTests } from './sealed-tests.ts';

/** For each entry that is undone, the entry that undid it. */
export function undoings(journal: readonly JournalEntry[]): Map<string, JournalEntry> {
  const undone = new Map<string, JournalEntry>();
  for (const entry of journal.toReversed()) {
    if (entry.decision.kind === 'undo' && !undone.has(entry.id)) undone.set(entry.decision.entry, entry);
  }
  return undone;
}

const pinsFinal = ({ decision }: JournalEntry): boolean => decision.kind === 'freeze' || decision.kind === 'amend';

/** What must be undone along with `entry`: later amendments, or the same decision by another organizer. */
function dependants(standing: readonly JournalEntry[], entry: JournalEntry): JournalEntry[] {
  if (pinsFinal(entry)) return standing.slice(standing.indexOf(entry)).filter(pinsFinal);
  if (entry.decision.kind !== 'void-case' && entry.decision.kind !== 'disqualify') return [];
  return standing.filter(({ decision }) => canonicalJson(decision) === canonicalJson(entry.decision));
}

function swapsOf({ decision }: JournalEntry): { from: number; to: number }[] {
  return decision.kind === 'rejudge' ? decision.swaps : [];
}

function reselect(store: Store, swaps: readonly { from: number; to: number }[]): Attempt[] {
  const counting = new Map<string, Attempt>();
  for (const { from, to } of swaps) {
    const attempt = store.attempts.byId(to);
    if (attempt === null) throw new InputError(`Attempt ${to} is no longer stored.`, 'Rejudge the result instead.');
    const key = keyOf(attempt.team, attempt.case);
    if ((counting.get(key) ?? store.attempts.selectedFor(attempt.team, attempt.case))?.id !== from) {
      const cause = `${attempt.team} on ${attempt.case} has been judged again since that decision.`;
      throw new InputError(cause, 'Undo the later rejudging first, or rejudge the result.');
    }
    counting.set(key, attempt);
  }
  return [...counting.values()];
}

/** Undoing an undo brings the decision back. */
export async function planUndo(competition: CompetitionView, ids: readonly string[]): Promise<PlannedChange> {
  const [{ store }, snapshot] = [competition, await competition.snapshot()];
  const { journal } = snapshot;
  const [before, undone] = [standingEntries(journal), undoings(journal)];
  const named = ids.map((id) => findById(journal, id, 'journal entry', 'The journal lists their ids.'));
  const [repeated] = named.flatMap((entry) => {
    const undoing = undone.get(entry.id);
    return undoing === undefined ? [] : { ...undoing, id: entry.id };
  });
  if (repeated !== undefined)
    throw new InputError(
      `${repeated.id.slice(0, 10)} is undone already. ${repeated.who}: "${repeated.why}"`,
      'To bring it back, undo its undoing.',
    );

  const targets = new Set(named.flatMap((entry) => [entry, ...dependants(before, entry)]));
  const decisions = [...targets].map(({ id }): Decision => ({ kind: 'undo', entry: id }));
  const after = new Set(
    standingEntries([...journal, ...decisions.map((decision) => ({ id: '', decision }))]).map(({ id }) => id),
  );
  const stood = new Set(before);
  const gone = before.filter(({ id }) => !after.has(id));
  const back = journal.filter((entry) => after.has(entry.id) && !stood.has(entry));
  if (back.some(pinsFinal))
    throw new InputError('A freeze or an amendment that was undone cannot be brought back.', 'Freeze or amend again.');
  checkKeepsSealedTests(snapshot, { decisions });

  const reverted = gone
    .toReversed()
    .flatMap(swapsOf)
    .map(({ from, to }) => ({ from: to, to: from }));
  return {
    decisions,
    selections: reselect(store, [...reverted, ...back.flatMap(swapsOf)]),
    cases: [...gone, ...back].flatMap(({ decision }) => ('case' in decision ? decision.case : [])),
  };
}

/** As `planUndo`, where an id may also name a decided item of the inbox, and then stands for its ruling. */
export async function planUndoOfItems(competition: CompetitionView, ids: readonly string[]): Promise<PlannedChange> {
  const rulings = new Map((await inboxOf(competition)).map(({ id, entry }) => [id, entry?.id]));
  return planUndo(
    competition,
    ids.map((id) => rulings.get(id) ?? id),
  );
}
