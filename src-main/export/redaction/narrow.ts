import { compareNatural, InputError } from '../../lib/index.ts';
import type { CaseSet, Snapshot } from '../../model/index.ts';
import { mayBeInSet, sortById } from '../../scoring/index.ts';

/** Only what bears on one set, and on one track if given, in an order that depends on names alone. */
export function narrowSnapshot(snapshot: Snapshot, set: CaseSet, trackId: string | undefined): Snapshot {
  const tracks = snapshot.rules.tracks.filter(({ id }) => id === (trackId ?? id));
  if (tracks.length === 0) {
    const known = snapshot.rules.tracks.map(({ id }) => id).join(', ');
    throw new InputError(`There is no track called ${trackId}.`, `The tracks are: ${known}.`);
  }
  const otherTracks = new Set<string | null>(
    snapshot.rules.tracks.filter((track) => !tracks.includes(track)).map(({ id }) => id),
  );
  const cases = sortById(snapshot.cases.filter((item) => mayBeInSet(item, set) && !otherTracks.has(item.track)));
  const kept = new Set(cases.map(({ id }) => id));
  const known = new Set(snapshot.cases.map(({ id }) => id));
  const teams = new Set(snapshot.teams.map(({ id }) => id));
  return {
    ...snapshot,
    rules: { ...snapshot.rules, tracks },
    cases,
    teams: sortById(snapshot.teams),
    results: snapshot.results
      .filter((result) => kept.has(result.case) && teams.has(result.team))
      .sort((a, b) => compareNatural(a.team, b.team) || compareNatural(a.case, b.case)),
    adversarial: snapshot.adversarial
      .filter((result) => kept.has(result.case))
      .sort((a, b) => compareNatural(a.buildKey + a.test + a.case, b.buildKey + b.test + b.case)),
    caveats: snapshot.caveats.filter(
      (caveat) => caveat.case === undefined || kept.has(caveat.case) || !known.has(caveat.case),
    ),
  };
}
