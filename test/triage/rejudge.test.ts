import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { enact, foresee } from '../../src-main/triage/plan.ts';
import { planRejudge, stagedResults, stageReruns } from '../../src-main/triage/rejudge.ts';
import { planUndo } from '../../src-main/triage/undo.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';
import { buildCup, findings, HOST, judged, recipe, SIGNED, standings } from './support.ts';

/** Team `a` passes until it is rerun. */
async function withFlakyTeam() {
  const luck = join(scratchFolder({ luck: '' }), 'luck');
  const court = await judged(buildCup({ a: [`test -e '${luck}'`], b: ['true'] }));
  rmSync(luck);
  return court;
}

const settle = async (court, ruling) => enact(court, await planRejudge(court, ruling), SIGNED)[0];
const undo = (court, entry) => enact(court, planUndo(court, [entry.id]), SIGNED)[0];

test('reruns count only once applied, and applying is undone and redone', async () => {
  const court = await withFlakyTeam();
  await stageReruns(court, HOST, 2);
  const staged = await stagedResults(court);
  expect(staged.map(({ old, runs, changed }) => [changed, old.outcome, ...runs.map((run) => run.outcome)])).toEqual([
    [true, 'success', 'build-failure', 'build-failure'],
    [false, 'success', 'success', 'success'],
  ]);
  const { tracks } = await foresee(court, await planRejudge(court, 'apply'));
  expect(tracks[0].teams).toMatchObject([{ team: 'a', before: { rank: 1 }, after: { rank: 2 } }]);
  const [old, applied] = [
    ['1 a 1', '1 b 1'],
    ['1 b 1', '2 a 0'],
  ];
  const ranks = async () => (await standings(court)).slice(1);
  expect(await ranks()).toEqual(old);

  const entry = await settle(court, 'apply');
  expect([await ranks(), await stagedResults(court)]).toEqual([applied, []]);
  const undoing = undo(court, entry);
  expect([await ranks(), await stagedResults(court)]).toEqual([old, staged]);
  undo(court, undoing);
  expect(await ranks()).toEqual(applied);

  await court.runs.start({ ...HOST, rerun: true, teams: ['a'] });
  expect(() => undo(court, entry)).toThrow('a on c1 has been judged again');
});

test('discarding a rerun does not bury that the verdict changed', async () => {
  const court = await withFlakyTeam();
  await stageReruns(court, { ...HOST, teams: ['a'] }, 1);
  await settle(court, 'discard');
  expect(await standings(court)).toEqual(['provisional', '1 a 1', '1 b 1']);
  expect(await findings(court)).toMatchObject([{ rule: 'verdict-changed', teams: ['a'], stake: 'rank' }]);
});

test('a rerun of a patch that has since been replaced cannot be applied', async () => {
  const court = await judged(buildCup({ a: ['true'] }));
  await stageReruns(court, HOST, 1);
  writeFiles(court.folder, { 'entries/a/patches/c1/1.diff': recipe('exit 3') });
  await court.refresh();
  await expect(planRejudge(court, 'apply')).rejects.toThrow('No rerun is staged');
});
