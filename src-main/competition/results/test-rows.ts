import type { Hash } from '../../lib/index.ts';
import {
  readJson,
  SUITES,
  textsOf,
  type Blobs,
  type CaseVersion,
  type SetAsideTest,
  type SuiteName,
  type TestResult,
  type TrialFacts,
} from '../../model/index.ts';
import { loadTestSets } from '../../trial/index.ts';

export interface TestRow extends Pick<TestResult, 'id' | 'status' | 'failure' | 'seconds' | 'errors'> {
  suite: SuiteName | 'adversarial';
  /** A `file` is one of the suite command's, or data for the scripts. */
  kind: TestResult['kind'] | 'file';
  setAside: SetAsideTest['why'] | null;
  input: Hash | null;
  script: Hash | null;
  expected: Hash | null;
  actual: Hash | null;
}

type Known = Partial<TestRow> & Pick<TestRow, 'id' | 'kind'>;

const NOTHING_KNOWN = {
  failure: null,
  seconds: null,
  errors: null,
  input: null,
  script: null,
  expected: null,
  actual: null,
};

/** Joins what a case's tests are with what one trial of them showed. Either may be missing. */
export function listTestRows(
  blobs: Blobs,
  version: CaseVersion | null,
  ran: TrialFacts['suites'] | null,
  setAside: readonly SetAsideTest[],
): TestRow[] {
  const sets = version && loadTestSets(blobs, version);
  return SUITES.flatMap((suite) => {
    const rows = new Map<string, Known>();
    const add = (known: Known): unknown =>
      rows.set(`${known.kind} ${known.id}`, { ...rows.get(`${known.kind} ${known.id}`), ...known });
    for (const test of sets?.[suite]?.tests ?? []) add({ id: test.name, kind: test.kind, ...textsOf(test) });
    const results = ran?.[suite] ? (readJson(blobs, ran[suite].results) as TestResult[]) : [];
    for (const { output, exitCode, ...result } of results) add({ ...result, actual: output });
    for (const { path, blob } of sets?.[suite]?.files ?? []) add({ id: path, kind: 'file', script: blob });
    const aside = new Map(setAside.filter((test) => test.suite === suite).map(({ id, why }) => [id, why]));
    return [...rows.values()].map((known): TestRow => ({
      ...NOTHING_KNOWN,
      status: 'not-run',
      ...known,
      suite,
      setAside: aside.get(known.id) ?? null,
    }));
  });
}
