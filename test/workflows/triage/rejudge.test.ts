import { previewChange } from '../../../src-main/competition/changes/preview.ts';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChange } from '../../../src-main/competition/changes/planned-change.ts';
import { planUndo } from '../../../src-main/workflows/triage/journal/undo.ts';
import { planRejudge, stagedResults } from '../../../src-main/workflows/triage/rejudge.ts';
import { stageReruns } from '../../../src-main/workflows/triage/rerun.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { buildCup, findings, HOST, judged, recipe, SIGNED, standings } from './support.ts';

/** Team `a` passes until it is rerun. */
async function withFlakyTeam() {
  const luck = join(scratchFolder({ luck: '' }), 'luck');
  const competition = await judged(buildCup({ a: [`test -e '${luck}'`], b: ['true'] }));
  rmSync(luck);
  return competition;
}

const settle = async (competition, ruling) =>
  applyChange(competition, await planRejudge(competition, ruling), SIGNED)[0];
const undo = (competition, entry) => applyChange(competition, planUndo(competition, [entry.id]), SIGNED)[0];

test('reruns count only once applied, and applying is undone and redone', async () => {
  const competition = await withFlakyTeam();
  await stageReruns(competition, HOST, 2);
  const staged = await stagedResults(competition);
  expect(staged.map(({ old, runs, changed }) => [changed, old.outcome, ...runs.map((run) => run.outcome)])).toEqual([
    [true, 'success', 'build-failure', 'build-failure'],
    [false, 'success', 'success', 'success'],
  ]);
  const { tracks } = await previewChange(competition, await planRejudge(competition, 'apply'));
  expect(tracks[0].teams).toMatchObject([{ team: 'a', before: { rank: 1 }, after: { rank: 2 } }]);
  const [old, applied] = [
    ['1 a 1', '1 b 1'],
    ['1 b 1', '2 a 0'],
  ];
  const ranks = async () => (await standings(competition)).slice(1);
  expect(await ranks()).toEqual(old);

  const entry = await settle(competition, 'apply');
  expect([await ranks(), await stagedResults(competition)]).toEqual([applied, []]);
  const undoing = undo(competition, entry);
  expect([await ranks(), await stagedResults(competition)]).toEqual([old, staged]);
  undo(competition, undoing);
  expect(await ranks()).toEqual(applied);

  await competition.runs.start({ ...HOST, rerun: true, teams: ['a'] });
  expect(() => undo(competition, entry)).toThrow('a on c1 has been judged again');
});

test('discarding a rerun does not bury that the verdict changed', async () => {
  const competition = await withFlakyTeam();
  await stageReruns(competition, { ...HOST, teams: ['a'] }, 1);
  await settle(competition, 'discard');
  expect(await standings(competition)).toEqual(['provisional', '1 a 1', '1 b 1']);
  expect(await findings(competition)).toMatchObject([{ rule: 'verdict-changed', teams: ['a'], stake: 'rank' }]);
});

test('a rerun of a patch that has since been replaced cannot be applied', async () => {
  const competition = await judged(buildCup({ a: ['true'] }));
  await stageReruns(competition, HOST, 1);
  writeFiles(competition.folder, { 'entries/a/patches/c1/1.diff': recipe('exit 3') });
  await competition.refresh();
  await expect(planRejudge(competition, 'apply')).rejects.toThrow('No rerun is staged');
});
