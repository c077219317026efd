import type { Row } from '../row.ts';
import { judgeFolder, repairsOf, writeCompetition } from '../support/patchcourt.ts';
import { countStarts } from '../support/engine.ts';
import { smallProgram } from '../support/workloads.ts';

export const measure: Row = async ({ folder }) => {
  const workload = smallProgram(4);
  writeCompetition(folder, workload, repairsOf(workload, 4));
  const first = await countStarts(folder, () => judgeFolder(folder, 1));
  if (first.starts === 0) throw new Error("The engine's events show no start even in the first run.");
  const again = await countStarts(folder, () => judgeFolder(folder, 1));
  return [
    {
      work: '`run` with nothing changed',
      measured: `${first.starts} containers in the first run; the second took ${again.result.seconds.toFixed(1)} s`,
      reached: `${again.starts} containers`,
      target: 'no container starts',
      met: again.starts === 0,
    },
  ];
};
