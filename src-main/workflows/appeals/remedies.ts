import { hashValue, type Hash } from '../../lib/index.ts';
import {
  entriesInForce,
  standingEntries,
  type Appeal,
  type Decision,
  type DecisionOf,
  type JournalEntry,
  type Remedy,
  type Snapshot,
} from '../../model/index.ts';
import type { Store } from '../../store/index.ts';

/** An amendment that only corrects other cases does nothing for an appeal. */
function amendsCase(
  store: Store,
  journal: readonly JournalEntry[],
  amendment: DecisionOf<'amend'>,
  id: string,
): boolean {
  const bearingOn = (hash: Hash): Hash => {
    const { roster, images, runner, evaluator, calibrations } = store.pins.read(hash);
    const own = [roster.cases.filter((each) => each.id === id), calibrations?.filter((pin) => pin.case === id) ?? []];
    return hashValue([own, roster.rules, images, runner, evaluator]);
  };
  const at = journal.findIndex(({ decision }) => decision === amendment);
  const before = standingEntries(journal.slice(0, at))
    .flatMap(({ decision }) => ('pins' in decision ? decision.pins : []))
    .at(-1);
  return before === undefined || bearingOn(before) !== bearingOn(amendment.pins);
}

/** An appeal against a ruling or a case may be met by a decision on another team's result too. */
function meansOf(
  store: Store,
  journal: readonly JournalEntry[],
  appeal: Appeal,
  decision: Decision,
): Remedy['means'] | null {
  const isContested = (team: string, caseId: string): boolean =>
    caseId === appeal.case && (team === appeal.team || appeal.about !== 'verdict');
  switch (decision.kind) {
    case 'void-case':
      return decision.case === appeal.case ? 'void' : null;
    case 'amend':
      return appeal.case !== null && amendsCase(store, journal, decision, appeal.case) ? 'amend' : null;
    case 'rebuttal-test':
      return decision.case === appeal.case ? 'overrule' : null;
    case 'finding': {
      if (decision.case !== appeal.case || decision.ruling === 'defer') return null;
      const patches = store.attempts.selectedFor(appeal.team, decision.case)?.facts.patches ?? [];
      const isOwn = patches.some(({ applied }) => applied?.change === decision.change);
      return (isOwn ? decision.ruling === 'clear' : appeal.about !== 'verdict') ? 'overrule' : null;
    }
    case 'rejudge': {
      const attempts =
        decision.ruling === 'apply' ? decision.swaps.flatMap(({ to }) => store.attempts.byId(to) ?? []) : [];
      return attempts.some((attempt) => isContested(attempt.team, attempt.case)) ? 'rejudge' : null;
    }
    case 'undo': {
      const undone = journal.find(({ id }) => id === decision.entry);
      // Taking back what was done after the appeal leaves things as the team found them.
      if (undone === undefined || undone.when > appeal.received) return null;
      const was = undone.decision;
      if (was.kind === 'disqualify') return was.team === appeal.team ? 'overrule' : null;
      const isOnCase = 'case' in was ? was.case === appeal.case : meansOf(store, journal, appeal, was) !== null;
      return isOnCase ? 'overrule' : null;
    }
    default:
      return null;
  }
}

/** Before a freeze, a corrected case is simply run again, and the journal has no entry for that. */
function wasRunAgain(store: Store, { team, case: caseId, received }: Appeal): boolean {
  const counting = caseId === null ? null : store.attempts.selectedFor(team, caseId);
  if (counting === null || counting.finishedAt <= received) return false;
  return store.attempts
    .history(team, counting.case)
    .some(({ entryVersion, finishedAt }) => entryVersion === counting.entryVersion && finishedAt <= received);
}

/** What organizers have done since the appeal arrived that bears on it, and still holds. */
export function findRemedies(store: Store, { journal }: Pick<Snapshot, 'journal'>, appeal: Appeal): Remedy[] {
  const remedies = entriesInForce(journal).flatMap(({ id, when, decision }) => {
    const means = when < appeal.received ? null : meansOf(store, journal, appeal, decision);
    return means === null ? [] : { means, entry: id };
  });
  return remedies.length === 0 && wasRunAgain(store, appeal) ? [{ means: 'rejudge', entry: null }] : remedies;
}
