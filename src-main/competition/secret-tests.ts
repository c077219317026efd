import { posix } from 'node:path';
import { nameMask } from '../lib/index.ts';
import {
  fileNameOf,
  readJson,
  type CaseVersion,
  type SuiteName,
  type TestResult,
  type TestSet,
} from '../model/index.ts';
import type { Store } from '../store/index.ts';

const SHORTEST_PART = 4;

/** An answer may give only the end of a long name: test_leap for tests/dates.py::test_leap. */
function spellingsOf(name: string): string[] {
  const ends = [posix.basename(name), name.split(/::|#|\./).at(-1) ?? ''];
  return [name, ...ends.filter((end) => end.length >= SHORTEST_PART)];
}

/** The case's tests now, and those that the teams were ever judged by, since a remedy may have removed one. */
function namesIn(store: Store, version: CaseVersion, teams: readonly string[], suite: SuiteName): string[] {
  const [{ blobs }, blob] = [store, version.tests[suite]];
  const { tests, files } = blob === null ? { tests: [], files: [] } : (readJson(blobs, blob) as TestSet);
  const attempts = teams.flatMap((team) => store.attempts.history(team, version.id));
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
function secretTestNames(store: Store, version: CaseVersion, teams: readonly string[]): string[] {
  const open = namesIn(store, version, teams, 'public');
  const names = [...open, ...namesIn(store, version, teams, 'private')];
  const known = new Set(version.settings.set === 'public' ? open : []);
  return names.filter((name) => !known.has(name) && /\D/.test(name));
}

interface Subject {
  cases: readonly CaseVersion[];
  /** The ids of the cases that the text is about, even if it does not name them. */
  about: readonly string[];
  teams: readonly string[];
}

/** Hides, in an organizer's text, the secret tests of the cases that it is about and of any other case that it names. */
export function maskSecretTests(store: Store, text: string, { cases, about, teams }: Subject, mask: string): string {
  const lowerCase = text.toLowerCase();
  const occurs = (name: string): boolean => lowerCase.includes(name.toLowerCase());
  const names = cases
    .filter(({ id }) => about.includes(id) || occurs(id))
    .flatMap((version) => secretTestNames(store, version, teams).filter(occurs));
  // A case's id may hold a test's name. The id stays whole, or the caller's mask of hidden ids would miss the rest of it.
  const ids = cases.map(({ id }) => id).filter(occurs);
  const isId = (found: string): boolean => ids.some((id) => id.toLowerCase() === found.toLowerCase());
  return nameMask([...names, ...ids], { matching: 'exact', mask: (found) => (isId(found) ? found : mask) })(text);
}
