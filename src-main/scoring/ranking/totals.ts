import type { PatchFacts, UsageFigure } from '../../model/index.ts';
import type { RepairTotals, UsageTotals } from './ranking.ts';
import type { Cell } from './scoresheet.ts';

const PARTS = 1e9;

/** Null unless every figure was measured. Whole parts are added, so that 0.1 + 0.2 equals 0.3 in any order. */
export function total(figures: readonly (number | null)[]): number | null {
  if (figures.length === 0 || !figures.every((figure) => figure !== null)) return null;
  if (figures.every(Number.isInteger)) return figures.reduce((sum, figure) => sum + figure);
  return figures.reduce((sum, figure) => sum + Math.round(figure * PARTS), 0) / PARTS;
}

export function maximum(figures: readonly (number | null)[]): number | null {
  if (figures.length === 0 || !figures.every((figure) => figure !== null)) return null;
  return figures.reduce((most, figure) => Math.max(most, figure));
}

function median(figures: readonly number[]): number | null {
  const sorted = figures.toSorted((a, b) => a - b);
  const [low, high] = [sorted[Math.ceil(sorted.length / 2) - 1], sorted[Math.floor(sorted.length / 2)]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

function countedPatches(cells: readonly Cell[]): PatchFacts[] {
  return cells.flatMap(({ result, verdict }) => result.facts.patches.filter((_, at) => verdict.patches[at]?.counted));
}

export function usageTotals(cells: readonly Cell[]): UsageTotals {
  const usages = cells.map(({ result }) => result.facts.usage);
  const figures = (name: UsageFigure): (number | null)[] => usages.map((usage) => usage[name]);
  return {
    response_seconds: total(figures('responseSeconds')),
    agent_seconds: total(figures('agentSeconds')),
    build_seconds: total(countedPatches(cells).flatMap(({ build }) => build?.seconds ?? [])),
    cpu_seconds: total(figures('cpuSeconds')),
    peak_memory_bytes: maximum(figures('peakMemoryBytes')),
    gpu_seconds: total(figures('gpuSeconds')),
    tokens: total(figures('tokens')),
    cost_usd: total(figures('costUsd')),
    model_calls: total(figures('modelCalls')),
    tool_calls: total(figures('toolCalls')),
    feedback_builds: total(figures('feedbackBuilds')),
  };
}

export function repairTotals(cells: readonly Cell[]): RepairTotals {
  const patches = countedPatches(cells);
  const applied = patches.flatMap((patch) => patch.applied ?? []);
  return {
    patches: patches.length,
    lines_added: total(applied.map(({ linesAdded }) => linesAdded)) ?? 0,
    lines_removed: total(applied.map(({ linesRemoved }) => linesRemoved)) ?? 0,
    files_changed: total(applied.map(({ filesChanged }) => filesChanged)) ?? 0,
    median_patch_lines: median(applied.map(({ linesAdded, linesRemoved }) => linesAdded + linesRemoved)),
  };
}
