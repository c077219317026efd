import { sortIntoRuns } from '../../lib/index.ts';
import type { TieBreak, Track } from '../../model/index.ts';
import { compareFractions } from '../fraction.ts';
import type { Tie, TieStep } from './ranking.ts';
import type { TeamSheet } from './scoresheet.ts';
import { tieFigures, wasContended, whySkipped, type TieFigure } from './tie-figures.ts';

/** One criterion, applied to the teams that were still tied when its turn came. */
export interface TieRound extends Omit<TieStep, 'value' | 'cases'> {
  figures: TieFigure[];
}

interface Tied {
  contender: TeamSheet;
  rounds: TieRound[];
}

export interface Placing extends Tied {
  rank: number | null;
  tie: Tie | null;
}

function byScore({ score: a }: TeamSheet, { score: b }: TeamSheet): number {
  return a === null || b === null ? Number(a === null) - Number(b === null) : compareFractions(b, a);
}

function roundOf(track: Track, criterion: TieBreak, contenders: readonly TeamSheet[]): TieRound {
  const figures = tieFigures(track, criterion, contenders);
  const cause = whySkipped(criterion, figures);
  return {
    criterion,
    result: cause ? 'skipped' : new Set(figures.map(({ value }) => value)).size === 1 ? 'equal' : 'decided',
    figures,
    ...(cause && { cause }),
    ...(wasContended(criterion, contenders) && { contended: true }),
    ...(criterion === 'memory' && track.agent_sandbox === 'writable' && { with_file_cache: true }),
  };
}

// Groups are split and never compared pair by pair: with a criterion skipped for some pairs only, A could
// beat B, B beat C and C beat A.
function split(track: Track, group: Tied[], [criterion, ...later]: readonly TieBreak[]): Tied[][] {
  if (criterion === undefined || group.length === 1) return [group];
  const contenders = group.map(({ contender }) => contender);
  const round = roundOf(track, criterion, contenders);
  const stepped = group.map(({ contender, rounds }, at) => ({
    contender,
    rounds: [...rounds, round],
    figure: round.figures[at]?.value ?? 0,
  }));
  const parts = round.result === 'decided' ? sortIntoRuns(stepped, (a, b) => a.figure - b.figure) : [stepped];
  return parts.flatMap((part) => split(track, part, later));
}

function stepsOf({ contender, rounds }: Tied): TieStep[] {
  return rounds.map(({ figures, ...round }) => {
    const { value = null, cases = [] } = figures.find(({ team }) => team === contender.team.id) ?? {};
    return { ...round, value, cases: cases.length };
  });
}

/** Best first. Teams that stay equal share a rank (1, 1, 3) and keep their order. Teams with no score come last, unranked. */
export function placeTeams(track: Track, contenders: readonly TeamSheet[]): Placing[] {
  const places: Placing[] = [];
  for (const level of sortIntoRuns(contenders, byScore)) {
    const hasScore = level.every(({ score }) => score !== null);
    const isTie = level.length > 1 && hasScore;
    const tied = level.map((contender) => ({ contender, rounds: [] }));
    for (const group of split(track, tied, isTie ? track.tie_break : [])) {
      const rank = hasScore ? places.length + 1 : null;
      for (const member of group) {
        const steps = stepsOf(member);
        const broken_by = steps.findLast(({ result }) => result === 'decided')?.criterion ?? null;
        const tie = isTie ? { teams: level.length, broken_by, shared: group.length > 1, steps } : null;
        places.push({ ...member, rank, tie });
      }
    }
  }
  return places;
}
