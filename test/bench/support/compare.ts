import { deepStrictEqual, strictEqual } from 'node:assert';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { range, type BenchOptions, type Figure } from '../row.ts';
import { engine, imageOf } from './engine.ts';
import { judgeFolder, repairsOf, verdictsIn, writeCompetition } from './patchcourt.ts';
import { judgeAsBaseline } from './plain-judges.ts';
import type { Workload } from './workloads.ts';

export const JOBS = Math.min(2, engine.info.NCPU, availableParallelism());

type PlainJudge = typeof judgeAsBaseline;

export function checkAgreement(ours: boolean[], theirs: boolean[], expected: boolean) {
  deepStrictEqual(theirs, ours.slice(0, theirs.length), 'The two sides gave different verdicts.');
  strictEqual(ours.includes(!expected), false, `Every patch should ${expected ? 'pass' : 'fail'}.`);
}

/** Patches that pass cannot show that a side checks anything, so both also judge some that fail, off the clock. */
export async function checkFailures(folder: string, workload: Workload, judge: PlainJudge) {
  const round = { workload, image: await imageOf(workload, folder), patches: workload.failures, jobs: JOBS };
  const competition = join(folder, 'failures');
  writeCompetition(competition, workload, round.patches);
  await judgeFolder(competition, JOBS);
  checkAgreement(await verdictsIn(competition), (await judge(round)).result, false);
}

interface Comparison {
  work: string;
  workload: Workload;
  /** The same in small, for the patches that fail. */
  small: Workload;
  patches: number;
  /** How often the sides take turns, so that a drift in the machine's speed falls on both. The mean counts. */
  turns?: number;
  /** How many the baseline judges in each turn of a quick run. It reuses nothing, so its time is in proportion. */
  sample: number;
  jobs: number;
  times: number;
}

export async function compareWithBaseline({ full, folder }: BenchOptions, comparison: Comparison): Promise<Figure[]> {
  const { work, workload, jobs, times, turns = 1 } = comparison;
  await checkFailures(folder, comparison.small, judgeAsBaseline);
  const patches = repairsOf(workload, comparison.patches);
  const image = await imageOf(workload, folder);
  const share = full ? patches.length / turns : comparison.sample;
  let [ourSeconds, baselineSeconds] = [0, 0];
  for (const turn of range(turns)) {
    const competition = join(folder, `turn-${turn}`);
    writeCompetition(competition, workload, patches);
    const sample = patches.slice(turn * share, (turn + 1) * share);
    const ours = await judgeFolder(competition, jobs);
    const baseline = await judgeAsBaseline({ workload, image, patches: sample, jobs });
    strictEqual(ours.builds, patches.length, 'Every patch should be built.');
    checkAgreement(await verdictsIn(competition), baseline.result, true);
    ourSeconds += ours.seconds / turns;
    baselineSeconds += (baseline.seconds * patches.length) / (turns * share);
  }
  const scaled = full ? '' : ` (scaled from ${turns * share} of the patches)`;
  const ratio = baselineSeconds / ourSeconds;
  return [
    {
      work,
      measured: `${ourSeconds.toFixed(1)} s; baseline ${baselineSeconds.toFixed(0)} s${scaled}`,
      reached: `${ratio.toFixed(1)} times as fast`,
      target: `at least ${times} times`,
      met: ratio >= times,
    },
  ];
}
