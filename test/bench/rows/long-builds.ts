import { ok } from 'node:assert';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { range, type Row } from '../row.ts';
import { checkAgreement, checkFailures, JOBS } from '../support/compare.ts';
import { imageOf } from '../support/engine.ts';
import { judgeFolder, repairsOf, verdictsIn, writeCompetition } from '../support/patchcourt.ts';
import { judgeAsFloor } from '../support/plain-judges.ts';
import { manyFiles } from '../support/workloads.ts';

const PATCHES = 8;
// The sides take turns, so that a drift in the machine's speed falls on both.
const TURNS = 3;
const LEAST_SECONDS = 5;
const TRIAL_FILES = 10;

export const measure: Row = async ({ folder }) => {
  await checkFailures(folder, manyFiles(2), judgeAsFloor);
  const image = await imageOf(manyFiles(2), folder);
  const trial = await judgeAsFloor({ workload: manyFiles(TRIAL_FILES), image, patches: [{}], jobs: 1 });
  const workload = manyFiles(Math.ceil((1.4 * LEAST_SECONDS * TRIAL_FILES) / trial.seconds));
  const patches = repairsOf(workload, PATCHES);
  // A compiler cache would beat the floor and hide the overhead. The floor does not calibrate, so that comes first.
  const options = { track: { compiler_cache: false } };
  const calibrated = join(folder, 'calibrated');
  writeCompetition(calibrated, workload, [workload.repair(PATCHES)], options);
  await judgeFolder(calibrated, JOBS);
  let [ourSeconds, floorSeconds] = [0, 0];
  for (const turn of range(TURNS)) {
    const competition = join(folder, `turn-${turn}`);
    cpSync(calibrated, competition, { recursive: true });
    writeCompetition(competition, workload, patches, options);
    const ours = await judgeFolder(competition, JOBS);
    const floor = await judgeAsFloor({ workload, image, patches, jobs: JOBS });
    ok(ours.builds === PATCHES, 'Every patch should be built.');
    checkAgreement(await verdictsIn(competition), floor.result, true);
    ourSeconds += ours.seconds / TURNS;
    floorSeconds += floor.seconds / TURNS;
  }
  const buildSeconds = (floorSeconds * JOBS) / PATCHES;
  const allowedSeconds = 1.1 * floorSeconds + 0.5 * PATCHES;
  return [
    {
      work: `${PATCHES} builds of ${buildSeconds.toFixed(1)} s, with no compiler cache`,
      measured: `${ourSeconds.toFixed(1)} s; floor ${floorSeconds.toFixed(1)} s`,
      reached: `floor plus ${((ourSeconds - floorSeconds) / PATCHES).toFixed(2)} s a patch`,
      target: `1.1 times the floor plus 0.5 s a patch: ${allowedSeconds.toFixed(1)} s, with builds of ${LEAST_SECONDS} s or more`,
      met: buildSeconds >= LEAST_SECONDS && ourSeconds <= allowedSeconds,
    },
  ];
};
