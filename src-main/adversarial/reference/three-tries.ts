import { setTimeout as sleep } from 'node:timers/promises';
import { failurePrefix, type AdversarialTrial, type Expectation, type TestResult } from '../../model/index.ts';
import { SKIPPED, type Context } from '../../trial/index.ts';

const TRIES = 3;
// The tries span more than a second, so that an answer taken from the clock differs on any machine.
const LEAST_SPAN_MS = 1100;
export const NOTHING_SHOWN = {
  message: null,
  expected: null,
  ids: [],
  output: null,
  dependsOnText: false,
  shareOfLimit: 0,
};

export async function tryRepeatedly<Result>(
  { signal, activity }: Context,
  once: () => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let firstEnded = 0;
  while (results.length < TRIES) {
    activity.update({ detail: `trying tests on the reference, ${results.length + 1} of ${TRIES}` });
    if (results.length === TRIES - 1)
      await sleep(Math.max(0, firstEnded + LEAST_SPAN_MS - performance.now()), null, { signal });
    results.push(await once());
    firstEnded ||= performance.now();
  }
  return results;
}

/** `expected` is given for a test that is judged by a report. */
export function conclude(
  tries: readonly TestResult[][],
  shareOfLimit: number,
  expected?: Expectation | null,
): AdversarialTrial {
  const ran = tries.map((results) => results.filter(({ failure }) => failure?.reason !== SKIPPED));
  const failures = ran.flatMap((results) => results.find(({ status }) => status !== 'passed') ?? []);
  const [failed] = failures;
  if (failed !== undefined) {
    const detail = `${failurePrefix(failed)}${failed.failure?.message ?? 'It did not run.'}`;
    const shown = { ...NOTHING_SHOWN, output: failed.output };
    return failures.length === TRIES
      ? { ...shown, status: 'fails-reference', message: `The reference fails it. ${detail}` }
      : {
          ...shown,
          status: 'flaky',
          message: `The reference did not give the same result in ${TRIES} tries. ${detail}`,
        };
  }
  if (expected === null)
    return { ...NOTHING_SHOWN, status: 'flaky', message: 'It reports other tests from one try to the next.' };
  const { ids, referenceRun } = expected ?? { ids: (ran[0] ?? []).map(({ id }) => id) };
  if (ids.length === 0)
    return { ...NOTHING_SHOWN, status: 'fails-reference', message: 'None of its tests passes on the reference.' };
  return { ...NOTHING_SHOWN, status: 'valid', ids, ...(referenceRun && { referenceRun }), shareOfLimit };
}
