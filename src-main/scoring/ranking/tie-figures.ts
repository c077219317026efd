import { LABELS, MIB, type PatchFacts, type TieBreak, type Track } from '../../model/index.ts';
import type { UsageTotals } from './ranking.ts';
import type { Cell, TeamSheet } from './scoresheet.ts';
import { total } from './totals.ts';

export interface Contender extends TeamSheet {
  usage: UsageTotals;
}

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

function totalOfPatches(
  track: Track,
  tied: readonly Contender[],
  measure: (patch: PatchFacts) => number | null,
): (number | null)[] {
  const solvedByAll = tied[0]?.cells.map((_, at) => tied.every(({ cells }) => cells[at]?.verdict.solved)) ?? [];
  return tied.map(({ cells }) =>
    total(
      cells.flatMap((cell, at) => {
        if (cell === null || cell.points === null) return [];
        if (track.tie_counting.cases === 'solved-by-all' && !solvedByAll[at]) return [];
        const patch = bestPatch(cell);
        return [patch === undefined ? 0 : measure(patch)];
      }),
    ),
  );
}

function rawFigures(track: Track, criterion: TieBreak, tied: readonly Contender[]): (number | null)[] {
  switch (criterion) {
    case 'response-time':
      return tied.map(({ usage }) => usage.response_seconds);
    case 'agent-time':
      return tied.map(({ usage }) => usage.agent_seconds);
    case 'tokens':
      return tied.map(({ usage }) => usage.tokens);
    case 'cost':
      return tied.map(({ usage }) => usage.cost_usd);
    case 'cpu':
      return tied.map(({ usage }) => usage.cpu_seconds);
    case 'gpu':
      return tied.map(({ usage }) => usage.gpu_seconds);
    case 'memory':
      return tied.map(({ usage }) => (usage.peak_memory_bytes === null ? null : usage.peak_memory_bytes / MIB));
    case 'build-time':
      return totalOfPatches(track, tied, ({ build }) => (build?.compilerCache ? null : (build?.seconds ?? 0)));
    case 'files-changed':
      return totalOfPatches(track, tied, ({ applied }) => applied?.filesChanged ?? 0);
    case 'patch-size':
      return totalOfPatches(track, tied, ({ applied }) => {
        if (applied === null) return 0;
        return applied.linesAdded + (track.tie_counting.patch_size === 'added' ? 0 : applied.linesRemoved);
      });
  }
}

/** To the nearest step, halves up. Fifteen digits drop the binary error that makes 0.145 / 0.01 fall short of 14.5. */
function roundToStep(figure: number, step: number): number {
  const decimal = (value: number): number => Number(value.toPrecision(15));
  return decimal(Math.round(decimal(figure / step)) * step);
}

/** Each tied team's figure for a criterion, rounded to the track's step; null where it was not measured. */
export function tieFigures(track: Track, criterion: TieBreak, tied: readonly Contender[]): (number | null)[] {
  const step = track.tie_steps[STEP_OF[criterion]];
  return rawFigures(track, criterion, tied).map((figure) => (figure === null ? null : roundToStep(figure, step)));
}

// A time counts as measured under contention if it lost more than both of these to other work.
const CONTENTION = { share: 0.05, seconds: 0.05 };

/** Whether other work on the machine slowed any of the tied teams while this criterion was timed. */
export function wasContended(criterion: TieBreak, tied: readonly Contender[]): boolean {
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
