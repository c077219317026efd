import { isRunnerFailure } from '../formats/test-report/index.ts';
import type { Expectation, ReferenceRun, SetAsideTest } from '../model/index.ts';
import {
  expectationOf,
  LAST_PLAIN_STATUS,
  nameOf,
  observeTests,
  pairTests,
  stableNameOf,
  type ObservedRun,
  type ObservedTest,
} from '../trial/index.ts';

export interface ReportConclusion {
  expected: Expectation;
  setAside: Pick<SetAsideTest, 'id' | 'why'>[];
}

/** Tells whether `suite.expect` lists an id. */
function listedIn(listed: readonly string[]): (id: string) => boolean {
  const names = new Set(listed.map(nameOf));
  return (id) => names.has(nameOf(id));
}

function mustPass(id: string): ObservedTest {
  return { id, may: null, statuses: [], varies: false };
}

/** `listed` is `suite.expect`. `hasOtherTests`: the reference passes a test of this suite that is not in the report. */
export function concludeFromReference(
  tries: readonly ObservedRun[],
  asItStands: ObservedRun,
  listed: readonly string[],
  hasOtherTests: boolean,
): ReportConclusion {
  const tests = observeTests(tries);
  const namesOf = (entries: readonly { id: string }[]): Set<string> =>
    new Set(entries.map(({ id }) => stableNameOf(id)));
  const passed = namesOf(tests.filter(({ statuses }) => statuses.includes('passed')));
  const skippedBefore = namesOf(asItStands.entries.filter(({ status }) => status === 'skipped'));
  const reportedBefore = namesOf(asItStands.entries);
  const isListed = listedIn(listed);
  for (const test of tests) {
    const name = stableNameOf(test.id);
    if (test.may !== 'skip' || passed.has(name)) continue;
    // A skip is in doubt if the test must pass, if it runs without the reference, or if nothing else is tested.
    const runsBefore = reportedBefore.has(name) && !skippedBefore.has(name);
    if (isListed(test.id) || runsBefore || (passed.size === 0 && !hasOtherTests)) test.may = 'fail';
  }

  // The unpatched source is one more run in which to see whether names change.
  if (asItStands.entries.length === tests.length) {
    const [byName, byCount] = [false, true].map((isNameless) => pairTests(tests, asItStands.entries, () => isNameless));
    for (const test of tests) test.varies ||= !byName?.has(test) && byCount?.get(test)?.status === 'passed';
  }

  const reported = namesOf(tests);
  const unreported = [...new Set(listed)].filter((id) => !reported.has(stableNameOf(id)));
  const all = [...tests, ...unreported.map((id): ObservedTest => ({ ...mustPass(id), may: 'fail' }))];
  return {
    expected: expectationOf(all, tries),
    setAside: all
      .filter(({ may }) => may === 'fail')
      .map(({ id, statuses }) => ({ id, why: statuses.includes('passed') ? 'unstable' : 'reference-fails' })),
  };
}

/** `told` is what a kit knows of the organizer's reference. Otherwise only the unpatched source shows how the suite runs. */
export function concludeWithoutReference(
  asItStands: ObservedRun,
  listed: readonly string[],
  told: ReferenceRun | undefined,
): Expectation {
  if (told !== undefined) return { ids: [...listed], atLeast: null, referenceRun: told };
  // A broken program may die before its runner reports, and a stray `ok` that it printed must not fix the format.
  const isReport = asItStands.source?.place === 'file' || asItStands.source?.format !== 'tap-without-plan';
  const source = isReport ? asItStands.source : undefined;
  const tests = observeTests([asItStands]).filter((test) => !isRunnerFailure(test));
  if (listed.length === 0) {
    // A test that fails to load is reported under another id, so the number of tests is required instead of those ids.
    const ran = asItStands.entries.filter(
      (entry) => entry.status !== 'skipped' && !entry.mayBeRetried && !isRunnerFailure(entry),
    );
    const passed = tests.filter(({ may }) => may === null || may === 'be-absent');
    return { ...expectationOf(passed, [{ entries: [], exitCode: 0, source }]), atLeast: Math.max(1, ran.length) };
  }
  // The list says what a patch must mend, so a test that is not in it may go on failing.
  const required = [...new Set(listed)].map(mustPass);
  const paired = new Set([...pairTests(required, asItStands.entries, () => false).values()].map(({ id }) => id));
  const failing = tests.filter(({ id, may }) => may === 'fail' && !paired.has(id));
  const showsExit = failing.length > 0 && (asItStands.exitCode ?? Infinity) <= LAST_PLAIN_STATUS;
  const run = showsExit ? asItStands : { entries: [], exitCode: 0 };
  return expectationOf([...required, ...failing], [{ ...run, source }]);
}
