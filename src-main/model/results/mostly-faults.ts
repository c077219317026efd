interface RankedTrack {
  cases: number;
  rows: readonly { outcomes: { 'organizer-fault': number } }[];
}

/**
 * Whether every team has an organizer fault on at least half of the track's cases, as a build track has on a machine
 * with no Docker. The scores then rest on too few cases to be shown first.
 */
export function isMostlyFaults({ cases, rows }: RankedTrack): boolean {
  return cases > 0 && rows.length > 0 && rows.every(({ outcomes }) => 2 * outcomes['organizer-fault'] >= cases);
}
