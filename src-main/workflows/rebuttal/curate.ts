import type { Competition, EngineOptions } from '../../competition/index.ts';
import { InputError, suggest, type Hash } from '../../lib/index.ts';
import type { Decision, DecisionOf } from '../../model/index.ts';
import { readBoard, testsOf, type Board, type BoardTest } from './board.ts';
import { checkRebuttals } from './check.ts';

/** `undo` takes the standing decision back, and so brings back the one before it, if any. */
export const TEST_ACTIONS = ['accept', 'reject', 'undo'] as const;
export type TestAction = (typeof TEST_ACTIONS)[number];

function findTests(board: Board, ids: readonly string[]): BoardTest[] {
  const tests = new Map(testsOf(board).map((test) => [test.id, test]));
  return [...new Set(ids.map((id) => id.normalize('NFC')))].map((id) => {
    const test = tests.get(id);
    if (test === undefined)
      throw new InputError(
        `There is no test "${id}" in rebuttals/.`,
        `An id is TEAM/CASE/NAME. ${suggest(id, [...tests.keys()])}`,
      );
    const track = board.cases.find((each) => each.id === test.case)?.track;
    if (board.tracks.some((each) => each.id === track && each.closedBy !== null)) {
      throw new InputError(`The rebuttal of ${track} is closed, and its tests are sealed.`, 'Reopen it first.');
    }
    return test;
  });
}

/** The decisions that an action amounts to. One test that cannot take it refuses them all. */
export function decisionsOnTests(board: Board, action: TestAction, ids: readonly string[]): Decision[] {
  return findTests(board, ids).map(({ id, status, message, subject, ruling, case: caseId }): Decision => {
    if (action === 'undo') {
      if (ruling === null) throw new InputError(`Nothing has been decided about ${id}.`, 'Leave it out.');
      return { kind: 'undo', entry: ruling.id };
    }
    if (caseId === '')
      throw new InputError(`${id} belongs to no case, so there is nothing to decide.`, 'Move it or remove it.');
    if (action === 'accept' && status !== 'valid') {
      const why = message ?? 'It has not been tried on the reference.';
      throw new InputError(`${id} cannot be accepted: its status is ${status}. ${why}`, 'Only a valid test can count.');
    }
    return { kind: 'rebuttal-test', case: caseId, test: subject, name: id, ruling: action };
  });
}

/** Checks the cases of those tests that nobody has checked yet. It needs no engine when there are none. */
export async function checkBeforeAccepting(
  competition: Competition,
  ids: readonly string[],
  options: EngineOptions,
): Promise<void> {
  const unchecked = findTests(await readBoard(competition), ids).filter(({ status }) => status === 'unchecked');
  if (unchecked.length === 0) return;
  const { cases, faults } = await checkRebuttals(competition, {
    ...options,
    cases: unchecked.map((test) => test.case),
  });
  const [fault] = faults;
  const isLeft = testsOf({ cases }).some(
    ({ id, status }) => status === 'unchecked' && unchecked.some((test) => test.id === id),
  );
  if (fault !== undefined && isLeft)
    throw new InputError(`The tests of ${fault.case} could not be checked.`, fault.message);
}

function findTracks({ tracks }: Board, ids: readonly string[] | undefined): Board['tracks'] {
  const unknown = ids?.find((id) => !tracks.some((track) => track.id === id));
  if (unknown !== undefined || tracks.length === 0) {
    const cause =
      unknown === undefined ? 'No track has a rebuttal.' : `There is no track "${unknown}" with a rebuttal.`;
    throw new InputError(cause, 'Only a patch-quality track without `rebuttal: none` has one.');
  }
  return tracks.filter(({ id }) => ids?.includes(id) ?? true);
}

/** Seals the accepted tests of the named tracks, or of all, that are still open. */
export function decisionsToClose(
  board: Board,
  trackIds: readonly string[] | undefined,
): DecisionOf<'rebuttal-close'>[] {
  return findTracks(board, trackIds)
    .filter(({ closedBy }) => closedBy === null)
    .map(({ id }) => ({
      kind: 'rebuttal-close',
      track: id,
      tests: testsOf({ cases: board.cases.filter(({ track }) => track === id) })
        .filter(({ ruling }) => ruling?.decision.ruling === 'accept')
        .map((test) => ({ case: test.case, test: test.subject })),
    }));
}

export function decisionsToReopen(board: Board, trackIds: readonly string[] | undefined): Decision[] {
  return findTracks(board, trackIds).flatMap(({ closedBy }) =>
    closedBy === null ? [] : { kind: 'undo', entry: closedBy },
  );
}

/** `ids` are tests, or for `close` and `reopen` tracks. */
export function decisionsOnRebuttal(
  board: Board,
  action: TestAction | 'close' | 'reopen',
  ids: readonly string[],
): Decision[] {
  if (action === 'close') return decisionsToClose(board, ids);
  return action === 'reopen' ? decisionsToReopen(board, ids) : decisionsOnTests(board, action, ids);
}

/** `shown` are the hashes of the tests as the organizer saw them. */
export function checkUnedited(decisions: readonly Decision[], shown: readonly Hash[]): void {
  if (decisions.some((decision) => decision.kind === 'rebuttal-test' && !shown.includes(decision.test)))
    throw new InputError('A test has been edited since you chose it.', 'Look at it again.');
}

/** The tests that might have counted, and that closing these tracks leaves without a decision. */
export function leftUndecided(board: Board, closings: readonly DecisionOf<'rebuttal-close'>[]): BoardTest[] {
  const cases = board.cases.filter((each) => closings.some(({ track }) => track === each.track));
  return testsOf({ cases }).filter(
    ({ status, ruling }) => ruling === null && (status === 'valid' || status === 'unchecked'),
  );
}
