import { expect, test, vi } from 'vitest';
import { applyChange, planAndApply } from '../../src-main/competition/changes/planned-change.ts';
import { previewChange } from '../../src-main/competition/changes/preview.ts';
import { compareRankings } from '../../src-main/scoring/preview.ts';
import { readBoard } from '../../src-main/workflows/rebuttal/board.ts';
import { decisionsOnTests } from '../../src-main/workflows/rebuttal/curate.ts';
import { previewRules, rulesFileHash, saveRules } from '../../src-main/workflows/rules/edit-rules.ts';
import { showPreview, teamViewOf } from '../../src-main/workflows/triage/blind.ts';
import { planVoid } from '../../src-main/workflows/triage/rulings.ts';
import { competitionOf, DOUBLE, teamFiles } from '../support/competitions/competitions.ts';
import { checked, HOST, SIGNED } from '../workflows/rebuttal/support.ts';

const RIGHT = DOUBLE.fix('echo $((n + n))');

async function judgedOnBothSets() {
  const competition = competitionOf({
    ...DOUBLE.files('open'),
    ...DOUBLE.files('secret', { set: 'hidden' }),
    ...teamFiles('open', { right: RIGHT, unsigned: RIGHT }),
    ...teamFiles('secret', { right: RIGHT, unsigned: DOUBLE.fix('echo $((${n#-} * 2))') }),
    'entries/unsigned/entry.yaml': 'name: Absolute Values\n',
    'rebuttals/right/secret/negative.in': '-3\n',
  });
  await competition.runs.start(HOST);
  return competition;
}

test('accepting a test on a hidden case, and undoing that, are previewed on the hidden set', async () => {
  const competition = await judgedOnBothSets();
  await checked(competition);
  for (const action of ['accept', 'undo'] as const) {
    const change = { decisions: decisionsOnTests(await readBoard(competition), action, ['right/secret/negative']) };
    const [before, preview] = [await competition.snapshot(), await previewChange(competition, change)];
    expect(preview).toMatchObject({ set: 'hidden', changed: true, results: [{ team: 'unsigned', case: 'secret' }] });
    applyChange(competition, change, SIGNED);
    expect(preview).toMatchObject(compareRankings(before, await competition.snapshot(), { set: 'hidden' }));
  }
});

test('other rules are previewed on both sets, and a blind preview names no team on either', async () => {
  const competition = await judgedOnBothSets();
  const edits = [{ path: ['tracks', 1, 'points', 'high-quality'], value: '9' }];
  const change = { base: rulesFileHash(competition.folder), edits };
  const [before, { preview }] = [await competition.snapshot(), await previewRules(competition, change)];
  await saveRules(competition, change);
  const after = await competition.snapshot();
  const otherSet = compareRankings(before, after, { set: 'hidden' });
  expect(otherSet.results).toHaveLength(2);
  expect(preview).toEqual({ ...compareRankings(before, after, { set: 'public' }), otherSet });
  const named = { team: 'unsigned', name: 'Absolute Values' };
  expect([preview.tracks[1].teams[1], preview.results[1]]).toMatchObject([named, named]);
  expect(JSON.stringify(showPreview(preview, teamViewOf(after, true)))).not.toMatch(/unsigned|Absolute/);
});

test("excluding a team's only outcome is previewed as no rank", async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...teamFiles('double', { right: RIGHT, idle: '' }) });
  await competition.runs.start(HOST);
  const edits = [{ path: ['tracks', 1, 'denominator', 'no-fix'], value: 'exclude' }];
  const { preview } = await previewRules(competition, { base: rulesFileHash(competition.folder), edits });
  expect(preview.tracks[1].teams).toMatchObject([{ team: 'idle', before: { rank: 2 }, after: { rank: null } }]);
});

test('what is decided or judged while a change is planned or previewed is taken into account', async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...teamFiles('double', { right: RIGHT, idle: '' }) });
  await competition.runs.start(HOST);
  const { attempts } = competition.store;
  const [right, idle] = ['right', 'idle'].map((team) => attempts.selectedFor(team, 'double'));
  const judgeAgain = () => attempts.add({ ...right, facts: idle.facts }, { counts: true });

  const before = await competition.snapshot();
  vi.spyOn(competition, 'snapshot').mockImplementationOnce(async () => (judgeAgain(), before));
  expect(await previewChange(competition, { decisions: [] })).toMatchObject({ changed: false, results: [] });

  const selecting = vi.fn(async () => ({ decisions: [], selections: [] }));
  selecting.mockImplementationOnce(async () => (judgeAgain(), { decisions: [], selections: [right] }));
  await planAndApply(competition, selecting, SIGNED);
  expect(attempts.selectedFor('right', 'double').id).toBe(attempts.lastId());

  const voiding = () => planAndApply(competition, () => planVoid(competition, 'double'), SIGNED);
  const endings = await Promise.allSettled([voiding(), voiding()]);
  expect(endings).toMatchObject([
    { status: 'fulfilled' },
    { reason: { message: expect.stringContaining('void already') } },
  ]);
  expect(competition.store.journal.count()).toBe(1);
});
