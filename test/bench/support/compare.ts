import { deepStrictEqual, strictEqual } from 'node:assert';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { BenchOptions, Figure } from '../row.ts';
import { engine, imageOf } from './engine.ts';
import { judgeFolder, repairsOf, verdictsIn, writeCompetition } from './patchcourt.ts';
import { judgeAsBaseline, type Round } from './plain-judges.ts';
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
  /** How many the baseline judges in a quick run. It reuses nothing, so its time is in proportion. */
  sample: number;
  jobs: number;
  times: number;
}

export async function compareWithBaseline({ full, folder }: BenchOptions, comparison: Comparison): Promise<Figure[]> {
  const { work, workload, jobs, times } = comparison;
  await checkFailures(folder, comparison.small, judgeAsBaseline);
  const patches = repairsOf(workload, comparison.patches);
  const competition = join(folder, 'timed');
  writeCompetition(competition, workload, patches);
  const sample = full ? patches : patches.slice(0, comparison.sample);
  const round: Round = { workload, image: await imageOf(workload, folder), patches: sample, jobs };
  const ours = await judgeFolder(competition, jobs);
  const baseline = await judgeAsBaseline(round);
  strictEqual(ours.builds, patches.length, 'Every patch should be built.');
  checkAgreement(await verdictsIn(competition), baseline.result, true);
  const baselineSeconds = (baseline.seconds * patches.length) / sample.length;
  const scaled = full ? '' : ` (scaled from ${sample.length} patches)`;
  const ratio = baselineSeconds / ours.seconds;
  return [
    {
      work,
      measured: `${ours.seconds.toFixed(1)} s; baseline ${baselineSeconds.toFixed(0)} s${scaled}`,
      reached: `${ratio.toFixed(1)} times as fast`,
      target: `at least ${times} times`,
      met: ratio >= times,
    },
  ];
}
