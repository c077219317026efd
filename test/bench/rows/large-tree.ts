import { strictEqual } from 'node:assert';
import { join } from 'node:path';
import { patchcourt } from '../../support/cli.ts';
import type { Row } from '../row.ts';
import { checkAgreement } from '../support/compare.ts';
import { imageOf } from '../support/engine.ts';
import { judgeFolder, repairsOf, verdictsIn, writeCompetition } from '../support/patchcourt.ts';
import { judgeAsBareCopy } from '../support/plain-judges.ts';
import { largeTree } from '../support/workloads.ts';

const PATCHES = 10;
const TARGET = 0.5;

/** The mean time from the end of one patch to the end of the next. */
async function secondsFromSecondOn(competition: string) {
  const results: { finished_at: string }[] = (await patchcourt('results', competition, '--json')).json();
  const ends = results.map(({ finished_at }) => Date.parse(finished_at));
  return (Math.max(...ends) - Math.min(...ends)) / 1000 / (ends.length - 1);
}

export const measure: Row = async ({ full, folder }) => {
  const workload = largeTree(30_000, 300e6);
  const [image, repairs] = [await imageOf(workload, folder), repairsOf(workload, PATCHES)];
  const competition = join(folder, 'cup');
  const copyBare = (patches: typeof repairs) => judgeAsBareCopy({ workload, image, patches, jobs: 1 });
  // The wrong patch is judged on the large tree too, since a small one would go to the engine another way.
  writeCompetition(competition, workload, [...repairs, ...workload.failures]);
  // The bare copies come before and after, so that a drift in the machine's speed falls on both sides.
  const before = await copyBare(repairs.slice(0, full ? PATCHES : 2));
  const { builds } = await judgeFolder(competition, 1);
  const after = await copyBare(workload.failures);
  const verdicts = await verdictsIn(competition);
  strictEqual(builds, verdicts.length, 'Every patch should be built.');
  checkAgreement(verdicts.slice(0, PATCHES), before.result, true);
  checkAgreement(verdicts.slice(PATCHES), after.result, false);
  const copies = before.result.length + after.result.length;
  const [ours, bare] = [await secondsFromSecondOn(competition), (before.seconds + after.seconds) / copies];
  return [
    {
      work: 'A patch on a tree of 30,000 files and 300 MB, from the second patch on, `--jobs 1`',
      measured: `${ours.toFixed(2)} s; a bare copy ${bare.toFixed(2)} s (the mean of ${copies})`,
      reached: `${(ours / bare).toFixed(2)} times`,
      target: `at most ${TARGET} times`,
      met: ours <= TARGET * bare,
    },
  ];
};
