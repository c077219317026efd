import { canonicalJson, plural } from '../lib/index.ts';
import { PROTOCOL, SUITES, type Blobs, type Calibration, type SetAsideTest } from '../model/index.ts';

const MOST_NAMED = 10;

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

/** How teams would be judged otherwise under `found` than under `pinned`, as clauses. Empty when they agree. */
export function calibrationChanges(pinned: Calibration, found: Calibration): string[] {
  if ((pinned.fault === null) !== (found.fault === null))
    return [found.fault === null ? 'the case can now judge teams' : 'the case can no longer judge anyone'];
  if (found.fault !== null) return [];
  const [added, removed] = [namesOnlyIn(found.setAside, pinned.setAside), namesOnlyIn(pinned.setAside, found.setAside)];
  const hasControl = ({ control }: Calibration): boolean => control?.failure === null;
  const changes = [
    ...(hasControl(found) === hasControl(pinned)
      ? []
      : [`repairs would ${hasControl(found) ? '' : 'no longer '}be compared with the control`]),
    ...(added === '' ? [] : [`${added} would be set aside`]),
    ...(removed === '' ? [] : [`${removed} would count again`]),
    ...(found.passesAsItStands === pinned.passesAsItStands
      ? []
      : [found.passesAsItStands ? 'the case would be void' : 'the case would no longer be void']),
  ];
  // Another protocol may spell the same expectation otherwise.
  if (changes.length > 0 || pinned.protocol !== PROTOCOL) return changes;
  return canonicalJson(found.expected) !== canonicalJson(pinned.expected)
    ? ['the suite would have to report other tests']
    : [];
}
