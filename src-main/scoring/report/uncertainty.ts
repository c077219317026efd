import { scoringOf } from '../../model/index.ts';
import { fractionToNumber } from '../fraction.ts';
import type { Scoresheet, TeamSheet } from '../ranking/scoresheet.ts';

export type Range = [low: number, high: number];

/** How far a team's result could move on other cases of the same kind. Null where nothing can be said. */
export interface Uncertainty {
  /** 95%, of the score. */
  interval: Range | null;
  /** 95%, of the rank by score alone. */
  rank_range: Range | null;
}

const RESAMPLES = 1000;
const SEED = 20270101;
const Z_95 = 1.959963984540054;

/** Wilson's interval, which stays honest at 0 of n and n of n, where a bootstrap has no width. */
function wilsonInterval(rate: number, count: number): Range {
  const pull = (Z_95 * Z_95) / count;
  const centre = (rate + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * rate * (1 - rate) + (pull * pull) / 4) / (1 + pull);
  return [rate === 0 ? 0 : centre - half, rate === 1 ? 1 : centre + half];
}

/** The Park-Miller generator: its products stay below 2^53, so every machine draws the same. */
function seededDraws(): (below: number) => number {
  const modulus = 2 ** 31 - 1;
  let state = SEED;
  return (below) => {
    state = (state * 48271) % modulus;
    return Math.floor((state / modulus) * below);
  };
}

function middle95(samples: readonly number[]): Range {
  const sorted = Float64Array.from(samples).sort();
  const tail = Math.floor(sorted.length * 0.025);
  return [sorted[tail] ?? NaN, sorted[sorted.length - 1 - tail] ?? NaN];
}

/** `points` is NaN where a case does not count for the team. With no case drawn, it has no score and comes last. */
function resampledScore(points: Float64Array, drawn: Int32Array, isRate: boolean): number {
  let [sum, count] = [0, 0];
  for (let at = 0; at < drawn.length; at++) {
    const value = points[drawn[at] ?? 0] ?? NaN;
    if (Number.isNaN(value)) continue;
    sum += value;
    count += 1;
  }
  // Rounded, so that sums of thirds that are equal as fractions tie here too.
  return count === 0 ? -Infinity : Math.round((isRate ? sum / count : sum) * 1e9) / 1e9;
}

/** Every team faces the same draw of cases, so a case that is hard for all moves nobody's rank. */
function bootstrap(teams: readonly TeamSheet[], isRate: boolean): { scores: number[]; ranks: number[] }[] {
  const cases = [...(teams[0]?.cells.keys() ?? [])].filter((at) => teams.some(({ cells }) => cells[at]?.points));
  const samples = teams.map(({ cells }) => ({
    points: Float64Array.from(cases, (at) => (cells[at]?.points ? fractionToNumber(cells[at].points) : NaN)),
    scores: [] as number[],
    ranks: [] as number[],
  }));
  const draw = seededDraws();
  for (let round = 0; round < RESAMPLES; round++) {
    const drawn = new Int32Array(cases.length).map(() => draw(cases.length));
    const scored = samples.map((sample) => ({ sample, score: resampledScore(sample.points, drawn, isRate) }));
    let rank = 0;
    scored.sort((a, b) => (a.score === b.score ? 0 : b.score - a.score));
    for (const [at, { sample, score }] of scored.entries()) {
      if (score !== scored[at - 1]?.score) rank = at + 1;
      if (score !== -Infinity) sample.scores.push(score);
      sample.ranks.push(rank);
    }
  }
  return samples;
}

/** By team. A team with no score is left out. */
export function uncertaintyOf({ track, teams }: Scoresheet): Map<string, Uncertainty> {
  const isRate = scoringOf(track).score === 'rate';
  const scored = teams.filter(({ score }) => score !== null);
  const samples = bootstrap(scored, isRate);
  return new Map(
    scored.map(({ team, score, evaluated }, at) => {
      // Resampling a single case always draws that case, so the interval would claim certainty.
      const sample = evaluated.length > 1 ? samples[at] : undefined;
      const wilson = isRate && score !== null ? wilsonInterval(fractionToNumber(score), evaluated.length) : null;
      const interval = wilson ?? (sample ? middle95(sample.scores) : null);
      return [team.id, { interval, rank_range: sample ? middle95(sample.ranks) : null }];
    }),
  );
}
