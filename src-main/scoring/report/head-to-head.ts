import { InputError } from '../../lib/index.ts';
import type { Snapshot, Verdict } from '../../model/index.ts';
import { compareFractions } from '../fraction.ts';
import { scoresheets, type RankOptions, type TeamSheet } from '../ranking/scoresheet.ts';

type Side = Pick<Verdict, 'attempt' | 'outcome' | 'points'>;

/** Two teams on the cases that count for both. */
export interface HeadToHead {
  track: string;
  a: string;
  b: string;
  a_wins: number;
  b_wins: number;
  draws: number;
  /** Two-sided sign test: how often two equal teams would split their wins at least this unevenly. */
  p_value: number;
  cases: { case: string; a: Side; b: Side; winner: 'a' | 'b' | null }[];
}

function signTest(wins: number, losses: number): number {
  const games = wins + losses;
  // In logarithms, since 2^-games is zero as a double from 1,075 games on.
  let logChance = -games * Math.LN2;
  let tail = 0;
  for (let won = 0; won <= Math.min(wins, losses); won++) {
    tail += Math.exp(logChance);
    logChance += Math.log((games - won) / (won + 1));
  }
  return Math.min(1, 2 * tail);
}

export function headToHead(
  snapshot: Snapshot,
  options: RankOptions & { track: string; a: string; b: string },
): HeadToHead {
  const { track, a, b } = options;
  const sheet = scoresheets(snapshot, options).find((candidate) => candidate.track.id === track);
  const cellsOf = (id: string): TeamSheet['cells'] => {
    const found = sheet?.teams.find(({ team }) => team.id === id);
    if (found === undefined)
      throw new InputError(`The team ${id} is not ranked on the track ${track}.`, 'Choose two teams from its ranking.');
    return found.cells;
  };
  const side = ({ attempt, outcome, points }: Verdict): Side => ({ attempt, outcome, points });
  const cellsOfB = cellsOf(b);
  const cases = cellsOf(a).flatMap((mine, at): HeadToHead['cases'] => {
    const theirs = cellsOfB[at];
    if (!mine?.points || !theirs?.points) return [];
    const order = compareFractions(mine.points, theirs.points);
    const winner = order === 0 ? null : order > 0 ? 'a' : 'b';
    return [{ case: mine.verdict.case, a: side(mine.verdict), b: side(theirs.verdict), winner }];
  });
  const count = (wanted: 'a' | 'b' | null): number => cases.filter(({ winner }) => winner === wanted).length;
  const [a_wins, b_wins] = [count('a'), count('b')];
  return { track, a, b, a_wins, b_wins, draws: count(null), p_value: signTest(a_wins, b_wins), cases };
}
