import { canonicalJson, plural } from '../lib/index.ts';
import { PROTOCOL, SUITES, type Blobs, type Calibration, type Expectation, type SetAsideTest } from '../model/index.ts';
import { expectedTests, pairTests, provenImageOf } from '../trial/index.ts';

const MOST_NAMED = 10;

export const OTHER_CALIBRATION = 'The case calibrates otherwise with native compilers than under emulation.';

/** Whether the logs, the lists of artifacts and the tests' results are all still stored. */
export function hasEvidence(blobs: Blobs, { asItStands, reference }: Calibration): boolean {
  return [asItStands, ...reference]
    .flatMap(({ build, suites }) => [
      build.log,
      build.artifacts,
      ...SUITES.flatMap((suite) => suites[suite]?.results ?? []),
    ])
    .every((blob) => blobs.has(blob));
}

function namesOnlyIn(tests: readonly SetAsideTest[], others: readonly SetAsideTest[]): string {
  const nameOf = ({ suite, id }: SetAsideTest): string => `${suite}/${id}`;
  const known = new Set(others.map(nameOf));
  const names = tests.map(nameOf).filter((name) => !known.has(name));
  const rest = names.length > MOST_NAMED ? ` and ${plural(names.length - MOST_NAMED, 'other')}` : '';
  return names.slice(0, MOST_NAMED).join(', ') + rest;
}

const STATUS_IF_IT_MAY = { fail: 'failed', skip: 'skipped', 'be-absent': 'passed' } as const;

/** Gives the pinned id of a test that was found again, since an id may hold an address or a date. */
function pinnedIdsOf(pinned: Expectation, found: Expectation): (id: string) => string {
  const varying = new Set(pinned.referenceRun?.varying);
  const entries = expectedTests(found).map(
    ({ id, may }) => ({ id, status: may ? STATUS_IF_IT_MAY[may] : 'passed' }) as const,
  );
  const pairs = pairTests(expectedTests(pinned), entries, ({ id }) => varying.has(id));
  const ids = new Map([...pairs].map(([test, entry]) => [entry.id, test.id]));
  return (id) => ids.get(id) ?? id;
}

/** What a suite must report, in no particular order. */
function gistOf(expected: Expectation, idOf: (id: string) => string = (id) => id): string {
  const { source = null, exits = [], varying = [] } = expected.referenceRun ?? {};
  const tests = expectedTests(expected).map(({ id, may }) => [idOf(id), may]);
  const lists = [tests, exits, varying.map(idOf)].map((list) => list.map((item) => canonicalJson(item)).sort());
  return canonicalJson([expected.atLeast, source, lists]);
}

/** Whether native compilers were seen to differ from emulation. A proof that could not be made shows nothing. */
function refutesNativeCompilers({ nativeCompilers: proof }: Calibration): boolean {
  return (
    proof !== undefined && 'whyNot' in proof && (proof.differsOn !== undefined || proof.whyNot === OTHER_CALIBRATION)
  );
}

/** How teams would be judged otherwise under `found` than under `pinned`, as clauses. Empty when they agree. */
export function calibrationChanges(pinned: Calibration, found: Calibration): string[] {
  if ((pinned.fault === null) !== (found.fault === null))
    return [found.fault === null ? 'the case can now judge teams' : 'the case can no longer judge anyone'];
  if (found.fault !== null) return [];
  const idOf = {
    public: pinnedIdsOf(pinned.expected.public, found.expected.public),
    private: pinnedIdsOf(pinned.expected.private, found.expected.private),
  };
  const setAside = found.setAside.map((test) => (test.inReport ? { ...test, id: idOf[test.suite](test.id) } : test));
  const [added, removed] = [namesOnlyIn(setAside, pinned.setAside), namesOnlyIn(pinned.setAside, setAside)];
  const hasControl = ({ control }: Calibration): boolean => control?.failure === null;
  const changes = [
    ...(hasControl(found) === hasControl(pinned)
      ? []
      : [`repairs would ${hasControl(found) ? '' : 'no longer '}be compared with the control`]),
    ...(provenImageOf(pinned) !== null && refutesNativeCompilers(found)
      ? ['builds would no longer use native compilers']
      : []),
    ...(added === '' ? [] : [`${added} would be set aside`]),
    ...(removed === '' ? [] : [`${removed} would count again`]),
    ...(found.passesAsItStands === pinned.passesAsItStands
      ? []
      : [found.passesAsItStands ? 'the case would be void' : 'the case would no longer be void']),
  ];
  // Another protocol may spell the same expectation otherwise.
  if (changes.length > 0 || pinned.protocol !== PROTOCOL) return changes;
  return SUITES.some((suite) => gistOf(found.expected[suite], idOf[suite]) !== gistOf(pinned.expected[suite]))
    ? ['the suite would have to report other tests']
    : [];
}
