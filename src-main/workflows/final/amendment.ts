import { compareById, findDrift } from '../../competition/index.ts';
import { compareNatural, InputError } from '../../lib/index.ts';
import type { Drift, EntryVersion, Pins, Roster } from '../../model/index.ts';
import { showsMore } from './pin.ts';

/** The teams of a track that the new rules lack follow its cases, so that renaming a track drops no team. */
function followRenamedTracks(pinned: Roster, { rules, cases }: Pick<Roster, 'rules' | 'cases'>): EntryVersion[] {
  const ids = rules.tracks.map(({ id }) => id);
  const trackNow = new Map(cases.map(({ id, settings }) => [id, settings.track]));
  const successorsOf = (track: string): string[] =>
    ids.includes(track)
      ? [track]
      : pinned.cases.flatMap(({ id, settings }) => (settings.track === track ? (trackNow.get(id) ?? []) : []));
  return pinned.entries.map((entry) => {
    const entered = new Set(entry.tracks.flatMap(successorsOf));
    return { ...entry, tracks: ids.filter((id) => entered.has(id)) };
  });
}

/** The pinned roster with the chosen cases, and the rules if asked, as the folder holds them. */
export function amendedRoster(
  pinned: Roster,
  current: Roster,
  request: { cases?: readonly string[]; rules?: boolean },
): Roster {
  const isTaken = ({ id }: { id: string }): boolean => request.cases?.includes(id) ?? true;
  const cases = [...pinned.cases.filter((each) => !isTaken(each)), ...current.cases.filter(isTaken)];
  const rules = request.rules ? current.rules : pinned.rules;
  const stray = cases.find(({ settings }) => !rules.tracks.some(({ id }) => id === settings.track));
  if (stray !== undefined)
    throw new InputError(`The case ${stray.id} is in a track that the frozen rules lack.`, 'Amend with --rules.');
  return {
    rules,
    cases: cases.sort((a, b) => compareNatural(a.id, b.id)),
    brokenCases: current.brokenCases.filter(isTaken),
    entries: followRenamedTracks(pinned, { rules, cases }),
    usage: pinned.usage,
  };
}

function imageChanges(before: Pins, after: Pins): Drift[] {
  const idsOf = ({ images }: Pins): Map<string, string> => new Map(images.map(({ name, id }) => [name, id]));
  return compareById('image', idsOf(before), idsOf(after)).filter(({ change }) => change === 'changed');
}

/** A calibration under a new key is not listed: the case, image, rules or evaluator that moved the key is. */
function calibrationDrift(before: Pins, after: Pins): Drift[] {
  if (before.calibrations === undefined) return [];
  const pinned = new Map(before.calibrations.map((pin) => [pin.case, pin]));
  const hadCase = new Set(before.roster.cases.map(({ id }) => id));
  return (after.calibrations ?? []).flatMap(({ case: id, key, calibration }): Drift[] => {
    const old = pinned.get(id);
    if (old === undefined) return hadCase.has(id) ? [{ kind: 'calibration', id, change: 'added' }] : [];
    const differs = old.key === key && showsMore(old.calibration, calibration);
    return differs ? [{ kind: 'calibration', id, change: 'changed' }] : [];
  });
}

/** A team whose only track was removed leaves the ranking, which the amendment must say. */
function droppedEntries(before: Pins, after: Pins): Drift[] {
  const entered = new Set(before.roster.entries.flatMap(({ team, tracks }) => (tracks.length > 0 ? team : [])));
  return after.roster.entries
    .filter(({ team, tracks }) => tracks.length === 0 && entered.has(team))
    .map(({ team }) => ({ kind: 'entry', id: team, change: 'removed' }));
}

export function amendedChanges(before: Pins, after: Pins): Drift[] {
  return [
    ...findDrift(before, after.roster),
    ...imageChanges(before, after),
    ...calibrationDrift(before, after),
    ...droppedEntries(before, after),
  ];
}
