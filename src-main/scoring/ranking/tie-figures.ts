import { LABELS, MIB, type PatchFacts, type TieBreak, type Track } from '../../model/index.ts';
import type { TieStep } from './ranking.ts';
import type { Cell, TeamSheet } from './scoresheet.ts';
import { maximum, total } from './totals.ts';

const STEP_OF: Record<TieBreak, keyof Track['tie_steps']> = {
  'response-time': 'seconds',
  'agent-time': 'seconds',
  'build-time': 'seconds',
  'patch-size': 'lines',
  'files-changed': 'files',
  tokens: 'tokens',
  cost: 'cost_usd',
  cpu: 'seconds',
  memory: 'memory_mb',
  gpu: 'seconds',
};

/** The first patch with the best label; on a build track, the only one. */
function bestPatch({ result, verdict }: Cell): PatchFacts | undefined {
  const heights = verdict.patches.map(({ label }) => (label === null ? -1 : LABELS.indexOf(label)));
  return result.facts.patches[heights.indexOf(Math.max(...heights))];
}

const USAGE_OF = {
  'response-time': 'responseSeconds',
  'agent-time': 'agentSeconds',
  tokens: 'tokens',
  cost: 'costUsd',
  cpu: 'cpuSeconds',
  gpu: 'gpuSeconds',
} as const;

const OF_PATCHES: readonly TieBreak[] = ['build-time', 'files-changed', 'patch-size'];

function figureOnCase(track: Track, criterion: TieBreak, cell: Cell): number | null {
  const { usage } = cell.result.facts;
  const { build, applied } = bestPatch(cell) ?? {};
  switch (criterion) {
    case 'memory':
      return usage.peakMemoryBytes === null ? null : usage.peakMemoryBytes / MIB;
    case 'build-time':
      return build?.compilerCache || build?.nativeCompilers ? null : (build?.seconds ?? 0);
    case 'files-changed':
      return applied?.filesChanged ?? 0;
    case 'patch-size':
      if (!applied) return 0;
      return applied.linesAdded + (track.tie_counting.patch_size === 'added' ? 0 : applied.linesRemoved);
    default:
      return usage[USAGE_OF[criterion]];
  }
}

/** To the nearest step, halves up. Fifteen digits drop the binary error that makes 0.145 / 0.01 fall short of 14.5. */
function roundToStep(figure: number, step: number): number {
  const decimal = (value: number): number => Number(value.toPrecision(15));
  return decimal(Math.round(decimal(figure / step)) * step);
}

export interface TieFigure {
  team: string;
  /** Rounded to the track's step. Null unless it covers a case, and was measured on each. */
  value: number | null;
  /** What `value` is the sum of, or for memory the maximum. */
  cases: { case: string; value: number | null }[];
}

/** Each tied team's figure for a criterion. */
export function tieFigures(track: Track, criterion: TieBreak, tied: readonly TeamSheet[]): TieFigure[] {
  const needsAll = OF_PATCHES.includes(criterion) && track.tie_counting.cases === 'solved-by-all';
  const isCovered = tied[0]?.cells.map((_, at) => !needsAll || tied.every(({ cells }) => cells[at]?.verdict.solved));
  return tied.map(({ team, cells }) => {
    const cases = cells.flatMap((cell, at) =>
      cell?.points && isCovered?.[at] ? { case: cell.result.case, value: figureOnCase(track, criterion, cell) } : [],
    );
    const figure = (criterion === 'memory' ? maximum : total)(cases.map(({ value }) => value));
    const value = figure === null ? null : roundToStep(figure, track.tie_steps[STEP_OF[criterion]]);
    return { team: team.id, value, cases };
  });
}

/** Undefined if every tied team has the figure. */
export function whySkipped(criterion: TieBreak, figures: readonly TieFigure[]): TieStep['cause'] {
  if (figures.every(({ value }) => value !== null)) return undefined;
  if (figures.some(({ cases }) => cases.length === 0)) return 'no-common-case';
  return criterion === 'build-time' ? 'compiler-cache' : 'not-measured';
}

// A time counts as measured under contention if it lost more than both of these to other work.
const CONTENTION = { share: 0.05, seconds: 0.05 };

/** Whether other work on the machine slowed any of the tied teams while this criterion was timed. */
export function wasContended(criterion: TieBreak, tied: readonly TeamSheet[]): boolean {
  const isSlowed = (lostSeconds: number = 0, seconds: number | null = null): boolean =>
    lostSeconds > Math.max(CONTENTION.seconds, CONTENTION.share * (seconds ?? 0));
  return tied.some(({ cells }) =>
    cells.some((cell) => {
      if (cell === null || cell.points === null) return false;
      const [build, { usage }] = [bestPatch(cell)?.build, cell.result.facts];
      if (criterion === 'build-time') return isSlowed(build?.lostSeconds, build?.seconds);
      const timesAgent = criterion === 'agent-time' || criterion === 'response-time';
      return timesAgent && isSlowed(usage.lostSeconds, usage.agentSeconds);
    }),
  );
}
