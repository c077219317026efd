import type { Snapshot } from '../../model/index.ts';
import type { RankingRow } from './ranking.ts';
import type { Scoresheet } from './scoresheet.ts';

/** The ranking of the freeze is the first edition, and each amendment makes another. */
export function editionOf({ amendments = [] }: Snapshot): number {
  return amendments.length + 1;
}

/** What each amendment changed, and whose rank has moved since the edition before. */
export function changesOf(
  { amendments = [] }: Snapshot,
  { track, set }: Scoresheet,
  rows: readonly RankingRow[],
): string[] {
  const earlier = (amendments.at(-1)?.ranksBefore ?? []).filter((each) => each.track === track.id && each.set === set);
  const moves = rows.flatMap(({ team, rank }) => {
    const before = earlier.find((each) => each.team === team)?.rank ?? rank;
    const now = rank === null ? 'no rank' : `rank ${rank}`;
    return before === rank
      ? []
      : `Since edition ${amendments.length}, ${team} has moved from rank ${before} to ${now}.`;
  });
  return [...amendments.map(({ changes }, at) => `Edition ${at + 2}: ${changes.join(' ')}`), ...moves];
}
