import { posix } from 'node:path';
import type { Competition } from '../../competition/index.ts';
import {
  fileNameOf,
  readJson,
  type CaseVersion,
  type SuiteName,
  type TestResult,
  type TestSet,
} from '../../model/index.ts';

const SHORTEST_PART = 4;

/** An answer may give only the end of a long name: test_leap for tests/dates.py::test_leap. */
function spellingsOf(name: string): string[] {
  const ends = [posix.basename(name), name.split(/::|#|\./).at(-1) ?? ''];
  return [name, ...ends.filter((end) => end.length >= SHORTEST_PART)];
}

/** The case's tests now, and those that the team was ever judged by, since a remedy may have removed one. */
function namesIn({ store, blobs }: Competition, version: CaseVersion, team: string, suite: SuiteName): string[] {
  const blob = version.tests[suite];
  const { tests, files } = blob === null ? { tests: [], files: [] } : (readJson(blobs, blob) as TestSet);
  const attempts = store.attempts.history(team, version.id);
  const hashes = new Set([version.hash, ...attempts.map(({ caseVersion }) => caseVersion)]);
  const trials = [
    ...[...hashes].flatMap((hash) => store.calibrations.official(hash)?.reference ?? []),
    ...attempts.flatMap(({ facts }) => facts.patches),
  ];
  const reported = [...new Set(trials.flatMap(({ suites }) => suites[suite]?.results ?? []))]
    .filter((results) => blobs.has(results))
    .flatMap((results) => readJson(blobs, results) as TestResult[]);
  return [
    ...tests.flatMap((test) => [test.name, fileNameOf(test)]),
    ...files.map(({ path }) => path),
    ...reported.map(({ id }) => id),
  ].flatMap(spellingsOf);
}

/** The names of a case's tests that no team may know. A bare number tells nothing, and masking it would garble every figure. */
export function secretTestNames(competition: Competition, version: CaseVersion, team: string): string[] {
  const open = namesIn(competition, version, team, 'public');
  const names = [...open, ...namesIn(competition, version, team, 'private')];
  const known = new Set(version.settings.set === 'public' ? open : []);
  return names.filter((name) => !known.has(name) && /\D/.test(name));
}
