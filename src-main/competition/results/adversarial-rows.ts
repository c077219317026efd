import {
  loadAdversarialTest,
  readJson,
  textsOf,
  type Attempt,
  type PatchFacts,
  type TestResult,
} from '../../model/index.ts';
import { hasPassedPrivate, standingRulings } from '../../scoring/index.ts';
import type { Store } from '../../store/index.ts';
import { testRulings } from '../changes/test-rulings.ts';
import type { TestRow } from './test-rows.ts';

/** One row for each accepted adversarial test that the patch must face, with the first of its results that failed. */
export function listAdversarialRows(store: Store, attempt: Attempt, patch: PatchFacts | undefined): TestRow[] {
  if (patch === undefined || !hasPassedPrivate(patch)) return [];
  const { blobs, adversarial } = store;
  const journal = store.journal.all();
  const { acceptedTests } = standingRulings({ journal, cases: [{ id: attempt.case, track: attempt.track }] });
  const rulings = testRulings(journal).get(attempt.case);
  const key = adversarial.officialKey(attempt.caseVersion);
  const faced = adversarial.official(attempt.caseVersion).filter(({ buildKey }) => buildKey === patch.buildKey);
  const stored = (acceptedTests.get(attempt.case) ?? []).filter((hash) => blobs.has(hash));
  const nameOf = (hash: string): string => rulings?.get(hash)?.decision.name ?? '';
  return stored.map((hash) => {
    const test = loadAdversarialTest(blobs, hash);
    const blob = faced.find((row) => row.test === hash)?.results;
    const results = blob === undefined ? [] : (readJson(blobs, blob) as TestResult[]);
    const result = results.find(({ status }) => status !== 'passed') ?? results[0];
    const isNamesake = stored.some((other) => other !== hash && nameOf(other) === nameOf(hash));
    return {
      suite: 'adversarial',
      id: isNamesake ? `${nameOf(hash)}@${hash.slice(0, 8)}` : nameOf(hash),
      kind: test.kind,
      status: result?.status ?? 'not-run',
      failure: result?.failure ?? null,
      seconds: result?.seconds ?? null,
      errors: result?.errors ?? null,
      actual: result?.output ?? null,
      setAside: null,
      ...textsOf(test),
      expected: (key === null ? null : adversarial.trial(key, hash))?.expected ?? null,
    };
  });
}

export interface AdversarialTally {
  passed: number;
  /** With the tests that the patch has yet to face. */
  total: number;
  /** The names of the tests that it failed. */
  failed: string[];
}

/** How each of the attempt's patches fared against the accepted adversarial tests. */
export function tallyAdversarialTests(store: Store, attempt: Attempt): AdversarialTally[] {
  return attempt.facts.patches.map((patch) => {
    const rows = listAdversarialRows(store, attempt, patch);
    return {
      passed: rows.filter(({ status }) => status === 'passed').length,
      total: rows.length,
      failed: rows.filter(({ status }) => status === 'failed').map(({ id }) => id),
    };
  });
}
