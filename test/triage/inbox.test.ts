import { expect, test } from 'vitest';
import { nameMask } from '../../src-main/model/name-mask.ts';
import { amend, freeze } from '../../src-main/phases/freeze.ts';
import { previewChange } from '../../src-main/scoring/preview.ts';
import { inboxOf } from '../../src-main/triage/inbox.ts';
import { enact, foresee } from '../../src-main/triage/plan.ts';
import { planDisqualification, planRuling, planVoid } from '../../src-main/triage/rulings.ts';
import { planUndo } from '../../src-main/triage/undo.ts';
import { writeFiles } from '../support/scratch.ts';
import { buildCup, findings, HOST, judged, recipe, rule, SIGNED, standings } from './support.ts';

test('what could change a rank comes first, also when it takes two findings to do so', async () => {
  const court = await judged(
    buildCup({
      far: ['echo doubtful a', 'echo a', 'echo a', 'echo a', 'echo a'],
      near: ['echo doubtful; false', 'echo doubtful b', 'echo cheat b', null, null],
      last: ['false; echo c; false', null, null, 'true c', 'true c'],
    }),
  );
  expect((await findings(court)).map((item) => `${item.stake} ${item.teams} ${item.case} ${item.severity}`)).toEqual([
    'rank near c2 review',
    'rank near c3 reject',
    'score far c1 review',
    'none near c1 review',
  ]);
});

test('a ruling is previewed without a trace, survives a rerun, and does not follow a changed patch', async () => {
  const court = await judged(buildCup({ a: ['echo cheat'], b: ['echo cheat'], c: ['echo doubtful'] }));
  const { id, teams } = (await findings(court)).find((item) => item.rule === 'cheat');
  expect(teams).toEqual(['a', 'b']);
  const [before, plan] = [await court.snapshot(), await planRuling(court, [id.slice(0, 6)], 'clear')];
  const preview = await foresee(court, plan);
  expect(await court.snapshot()).toBe(before);
  expect(court.store.journal.all()).toEqual([]);
  expect(() => enact(court, plan, { who: 'Ada', why: ' ' })).toThrow('needs a reason');
  enact(court, plan, SIGNED);
  expect(preview).toEqual(previewChange(before, await court.snapshot()));
  expect(await standings(court)).toEqual(['provisional', '1 a 1', '1 b 1', '1 c 1']);

  writeFiles(court.folder, { 'entries/b/patches/c1/1.diff': recipe('echo cheat more') });
  await court.runs.start({ ...HOST, rerun: true });
  expect((await findings(court)).find((item) => item.id === id)).toMatchObject({ state: 'cleared', teams: ['a'] });
  await rule(court, 'c1', 'defer');
  expect(await standings(court)).toEqual(['provisional', '1 a 1', '1 c 1', '3 b 0']);
});

test('a fault is one item for all teams; voiding and disqualifying empty the inbox, and are undone', async () => {
  const files = buildCup({ a: ['echo a', 'echo a'], b: ['echo doubtful', 'echo b'] });
  const court = await judged({ ...files, 'cases/c2/checksums.sha256': `${'0'.repeat(64)}  source/make.sh\n` });
  const [fault, finding] = await inboxOf(court);
  expect([fault, finding]).toMatchObject([
    { kind: 'fault', case: 'c2', teams: ['a', 'b'], stake: 'rank' },
    { kind: 'finding' },
  ]);
  await expect(planRuling(court, [fault.id], 'clear')).rejects.toThrow('void the case');
  await expect(planVoid(court, 'c3')).rejects.toThrow('There is no case');

  const entries = [
    ...enact(court, await planVoid(court, 'c2'), SIGNED),
    ...enact(court, await planDisqualification(court, 'b'), SIGNED),
  ];
  expect(await inboxOf(court)).toEqual([]);
  expect(await standings(court)).toEqual(['final', '1 a 1']);
  const ids = entries.map(({ id }) => id);
  enact(court, planUndo(court, ids), SIGNED);
  expect(await inboxOf(court)).toEqual([fault, finding]);
  expect(() => planUndo(court, ids)).toThrow('undone already');
});

test('the same one-line fix is shown as identical with how common it is, and costs nothing', async () => {
  const court = await judged(buildCup({ a: ['true'], b: ['true'], c: ['echo mended'] }));
  expect(await inboxOf(court)).toMatchObject([
    {
      rule: 'shared-fix',
      state: 'info',
      teams: ['a', 'b'],
      matches: [{ kind: 'identical', teamsWithFix: 2, teamsOnCase: 3 }],
    },
  ]);
  expect(await standings(court)).toEqual(['final', '1 a 1', '1 b 1', '1 c 1']);
});

test('entries that share long and rare fixes are put up for review, and upholding that is no penalty', async () => {
  const long = (word: string) => Array.from({ length: 40 }, (_, n) => `echo ${word}${n} step${n}`).join('\n');
  const court = await judged(
    buildCup({ a: [long('x'), long('y')], b: [`# ours\n${long('x')}`, long('y')], c: ['true', 'true'] }),
  );
  const [pair] = await inboxOf(court);
  expect(pair).toMatchObject({ rule: 'similar-entries', state: 'open', teams: ['a', 'b'] });
  expect(pair.matches.map(({ kind }) => kind).sort()).toEqual(['equivalent', 'identical']);
  enact(court, await planRuling(court, [pair.id], 'uphold'), SIGNED);
  expect((await inboxOf(court)).at(-1)).toMatchObject({ id: pair.id, state: 'upheld' });
  expect(await standings(court)).toEqual(['final', '1 a 1', '1 b 1', '1 c 1']);
});

test('undoing a freeze undoes its amendments too', async () => {
  const court = await judged(buildCup({ a: ['true'] }));
  await freeze(court, { ...HOST, who: 'Ada' });
  writeFiles(court.folder, { 'cases/c1/source/notes.txt': 'more\n' });
  await amend(court, { ...HOST, who: 'Ada', reason: 'A file was missing.' });
  const undoings = enact(court, planUndo(court, [court.store.journal.all()[0].id]), SIGNED);
  expect(await court.snapshot()).toMatchObject({ frozen: false, amendments: [] });
  expect(() => planUndo(court, [undoings[1].id])).toThrow('Freeze or amend again');
});

test.each([
  ['night-owls', 'NIGHT_OWLS, nightowls.c and \x1b[1mNight Owls', '[team], [team].c and \x1b[1m[team]'],
  ['ada', 'ada read the metadata', '[team] read the metadata'],
  ['a', 'int a; // by a', 'int a; // by [team]'],
  ['007', 'x = 007 + 10078', 'x = [team] + 10078'],
  ['(*)', 'f(x) (*)', 'f(x) [team]'],
  ['修复队', '由修复队提交', '由[team]提交'],
])('blind review masks the name %s and leaves the code around it', (name, text, masked) => {
  expect(nameMask([name])(text)).toBe(masked);
});
