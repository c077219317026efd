import { pairKey } from '../judge/pairs.ts';
import { compareNatural } from '../model/order.ts';
import type { BrokenCase, CaseVersion } from '../model/roster.ts';
import type { Snapshot, SnapshotCase } from '../model/snapshot.ts';
import type { Store } from '../store/store.ts';
import type { Reading } from './court.ts';

function describeCase(store: Store, { id, hash, settings, tests }: CaseVersion): SnapshotCase {
  const calibration = store.calibrations.official(hash);
  return {
    id,
    track: settings.track,
    set: settings.set,
    version: hash,
    arch: settings.arch ?? calibration?.venue.arch ?? null,
    tags: settings.tags,
    passesAsItStands: calibration?.passesAsItStands ?? false,
    privateTestsWithheld: tests.private === null,
    setAside: calibration?.setAside ?? [],
  };
}

function describeBrokenCase({ id, track, set }: BrokenCase): SnapshotCase {
  return {
    id,
    track,
    set,
    version: null,
    arch: null,
    tags: [],
    passesAsItStands: false,
    privateTestsWithheld: false,
    setAside: [],
  };
}

/** The stored facts about what the folder holds now. Results of a team or a case that is gone stay stored, unused. */
export function takeSnapshot(store: Store, { roster, pairs }: Reading): Snapshot {
  // One transaction, so that another process's writes are seen whole or not at all.
  return store.connection.database.transaction((): Snapshot => {
    const selected = new Map(
      store.attempts.selected().map((attempt) => [pairKey(attempt.team, attempt.case), attempt]),
    );
    const cases = [
      ...roster.cases.map((version) => describeCase(store, version)),
      ...roster.brokenCases.map(describeBrokenCase),
    ];
    return {
      rules: roster.rules,
      frozen: false,
      cases: cases.sort((a, b) => compareNatural(a.id, b.id)),
      teams: roster.entries.map(({ team, settings, tracks, hash }) => ({
        id: team,
        name: settings.name ?? null,
        members: settings.members,
        tracks,
        version: hash,
      })),
      results: pairs.flatMap((pair) => {
        const attempt = selected.get(pairKey(pair.entry.team, pair.case.id));
        return attempt?.track === pair.track.id ? { ...attempt, stale: attempt.inputs !== pair.inputs } : [];
      }),
      adversarial: store.adversarial.all().map(({ results, ...result }) => result),
      journal: store.journal.all(),
      caveats: [],
    };
  })();
}
