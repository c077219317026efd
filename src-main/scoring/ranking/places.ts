import { sortIntoRuns } from '../../lib/index.ts';
import type { TieBreak, Track } from '../../model/index.ts';
import { compareFractions } from '../fraction.ts';
import type { Tie, TieStep } from './ranking.ts';
import { tieFigures, wasContended, type Contender } from './tie-figures.ts';

export interface Placing {
  contender: Contender;
  rank: number;
  tie: Tie | null;
}

interface Tied {
  contender: Contender;
  steps: TieStep[];
}

function byScore({ score: a }: Contender, { score: b }: Contender): number {
  return a === null || b === null ? Number(a === null) - Number(b === null) : compareFractions(b, a);
}

// Groups are split and never compared pair by pair: with a criterion skipped for some pairs only, A could
// beat B, B beat C and C beat A.
function split(track: Track, group: Tied[], [criterion, ...later]: readonly TieBreak[]): Tied[][] {
  if (criterion === undefined || group.length === 1) return [group];
  const contenders = group.map(({ contender }) => contender);
  const figures = tieFigures(track, criterion, contenders);
  const result = figures.includes(null) ? 'skipped' : new Set(figures).size === 1 ? 'equal' : 'decided';
  const note: Partial<TieStep> = {
    ...(wasContended(criterion, contenders) && { contended: true }),
    ...(criterion === 'memory' && track.agent_sandbox === 'writable' && { with_file_cache: true }),
  };
  const stepped = group.map(({ contender, steps }, at) => {
    const step: TieStep = { criterion, result, value: figures[at] ?? null, ...note };
    return { contender, steps: [...steps, step], figure: step.value ?? 0 };
  });
  const parts = result === 'decided' ? sortIntoRuns(stepped, (a, b) => a.figure - b.figure) : [stepped];
  return parts.flatMap((part) => split(track, part, later));
}

/** Best first. Teams that stay equal share a rank (1, 1, 3) and keep their order; those with no score come last. */
export function placeTeams(track: Track, contenders: readonly Contender[]): Placing[] {
  const places: Placing[] = [];
  for (const level of sortIntoRuns(contenders, byScore)) {
    const isTie = level.length > 1 && level.every(({ score }) => score !== null);
    const tied = level.map((contender) => ({ contender, steps: [] }));
    for (const group of split(track, tied, isTie ? track.tie_break : [])) {
      const rank = places.length + 1;
      for (const { contender, steps } of group) {
        const broken_by = steps.findLast(({ result }) => result === 'decided')?.criterion ?? null;
        const tie = isTie ? { teams: level.length, broken_by, shared: group.length > 1, steps } : null;
        places.push({ contender, rank, tie });
      }
    }
  }
  return places;
}
