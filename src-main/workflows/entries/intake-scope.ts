import type { Competition } from '../../competition/index.ts';
import { nameKey, OUTLINE, readRules, type Scope } from '../../folder/index.ts';
import { standingEntries } from '../../model/index.ts';

/** A team's versions and no case. */
export function scopeOfTeam(written: string): Scope {
  return { ...OUTLINE, wantsTeam: (team) => nameKey(team) === nameKey(written) };
}

/** Of a team's versions, only those that can bear on a version that arrives at `received`. */
export function scopeOfIntake({ folder, store }: Competition, team: string, received: string): Scope {
  const hasDailyLimit = readRules(folder).cadence.submissions_per_day !== undefined;
  const named = standingEntries(store.journal.all()).flatMap(({ decision }) =>
    decision.kind === 'select-entry' ? decision.version : [],
  );
  const withDetails = new Set<string>();
  return {
    ...scopeOfTeam(team),
    wantsVersion(version, newer) {
      if (version.hasDetails) withDetails.add(version.received + version.version);
      // It may be final in place of the new version.
      if (version.received > received || named.includes(version.version)) return true;
      if (hasDailyLimit && version.received.startsWith(received.slice(0, 10))) return true;
      // The last version before may be the very same, and the last with valid details passes them on.
      const before = newer.filter((each) => !each.isDamaged && each.received <= received);
      const givesDetails = before.some(
        (each) => each.problem === null && withDetails.has(each.received + each.version),
      );
      return before.length === 0 || (version.hasDetails && !givesDetails);
    },
  };
}
