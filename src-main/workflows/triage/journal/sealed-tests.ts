import { isDeepStrictEqual } from 'node:util';
import type { PlannedChange } from '../../../competition/index.ts';
import { InputError, keyOf } from '../../../lib/index.ts';
import { standingEntries, type DecisionOf, type Snapshot } from '../../../model/index.ts';
import { withDecisions } from '../../../scoring/index.ts';

interface RebuttalState {
  closings: DecisionOf<'rebuttal-close'>[];
  /** By case and test. */
  rulings: Map<string, DecisionOf<'rebuttal-test'>['ruling']>;
}

function rebuttalState({ journal, cases }: Snapshot, track: string): RebuttalState {
  const own = new Set(cases.flatMap((item) => (item.track === track ? item.id : [])));
  const state: RebuttalState = { closings: [], rulings: new Map() };
  for (const { decision } of standingEntries(journal)) {
    if (decision.kind === 'rebuttal-close' && decision.track === track) state.closings.push(decision);
    if (decision.kind === 'rebuttal-test' && own.has(decision.case))
      state.rulings.set(keyOf(decision.case, decision.test), decision.ruling);
  }
  return state;
}

function sealsWhatIsAccepted({ tests }: DecisionOf<'rebuttal-close'>, { rulings }: RebuttalState): boolean {
  const accepted = [...rulings].flatMap(([key, ruling]) => (ruling === 'accept' ? key : []));
  return isDeepStrictEqual(new Set(accepted), new Set(tests.map((each) => keyOf(each.case, each.test))));
}

/** A closed rebuttal counts the tests that it sealed, so no undo or merge may leave the journal saying otherwise. */
export function checkKeepsSealedTests(snapshot: Snapshot, { imported = [], decisions }: PlannedChange): void {
  const changed = withDecisions({ ...snapshot, journal: [...snapshot.journal, ...imported] }, decisions);
  for (const { id } of snapshot.rules.tracks) {
    const [before, after] = [rebuttalState(snapshot, id), rebuttalState(changed, id)];
    if (after.closings.length === 0) continue;
    const [returning] = after.closings.filter((closing) => !before.closings.includes(closing));
    if (returning === undefined && !isDeepStrictEqual(before.rulings, after.rulings))
      throw new InputError(`The rebuttal of ${id} is closed, and its tests are sealed.`, 'Reopen it first.');
    if (returning !== undefined && after.closings.length > 1)
      throw new InputError(`The rebuttal of ${id} has been closed again since.`, 'Reopen it first.');
    if (returning !== undefined && !sealsWhatIsAccepted(returning, after))
      throw new InputError(`The accepted tests of ${id} have changed since that closing.`, 'Close the rebuttal anew.');
  }
}
