import { strictEqual } from 'node:assert';
import { join } from 'node:path';
import { MIB } from '../../../src-main/model/settings/limits.ts';
import { range, type Row } from '../row.ts';
import { JOBS } from '../support/compare.ts';
import { imageOf } from '../support/engine.ts';
import { judgeFolder, repairsOf, verdictsIn, writeCompetition } from '../support/patchcourt.ts';
import { smallProgram } from '../support/workloads.ts';

async function judgeCases(folder: string, count: number) {
  const program = smallProgram(10);
  for (const at of range(count)) {
    // Equal cases would be built once.
    const workload = { ...program, source: { ...program.source, README: `Case ${at}\n` } };
    writeCompetition(folder, workload, repairsOf(workload, 1), { id: `c${at}` });
  }
  const run = await judgeFolder(folder, JOBS);
  strictEqual(run.builds, count, 'Every patch should be built.');
  strictEqual((await verdictsIn(folder)).filter(Boolean).length, count, 'Every patch should pass.');
  return run;
}

export const measure: Row = async ({ full, folder }) => {
  const count = full ? 20 : 6;
  await imageOf(smallProgram(1), folder);
  const few = await judgeCases(join(folder, 'few'), count);
  const many = await judgeCases(join(folder, 'many'), 10 * count);
  const [time, memory] = [many.seconds / few.seconds, many.peakBytes / few.peakBytes];
  const show = ({ seconds, peakBytes }: typeof few) => `${seconds.toFixed(1)} s and ${Math.round(peakBytes / MIB)} MiB`;
  return [
    {
      work: `${10 * count} cases against ${count}`,
      measured: `${show(many)}; ${show(few)}`,
      reached: `${time.toFixed(1)} times the time, ${memory.toFixed(2)} times the memory`,
      target: 'at most 11 and 1.5 times',
      met: time <= 11 && memory <= 1.5,
    },
  ];
};
