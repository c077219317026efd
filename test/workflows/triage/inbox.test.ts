import { previewChange } from '../../../src-main/competition/changes/preview.ts';
import { expect, test } from 'vitest';
import { applyChange } from '../../../src-main/competition/changes/planned-change.ts';
import { nameMask } from '../../../src-main/lib/text/name-mask.ts';
import { compareRankings } from '../../../src-main/scoring/preview.ts';
import { amend, freeze } from '../../../src-main/workflows/final/freeze.ts';
import { teamViewOf } from '../../../src-main/workflows/triage/blind.ts';
import { viewInbox } from '../../../src-main/workflows/triage/inbox-view.ts';
import { inboxOf } from '../../../src-main/workflows/triage/inbox/inbox.ts';
import { planUndo } from '../../../src-main/workflows/triage/journal/undo.ts';
import { planDisqualification, planRuling, planVoid } from '../../../src-main/workflows/triage/rulings.ts';
import { writeFiles } from '../../support/files/scratch.ts';
import { buildCup, findings, HOST, judged, recipe, rule, SIGNED, standings } from './support.ts';

test('what could change a rank comes first, also when it takes two findings to do so', async () => {
  const competition = await judged(
    buildCup({
      far: ['echo doubtful a', 'echo a', 'echo a', 'echo a', 'echo a'],
      near: ['echo doubtful; false', 'echo doubtful b', 'echo cheat b', null, null],
      last: ['false; echo c; false', null, null, 'true c', 'true c'],
    }),
  );
  expect(
    (await findings(competition)).map((item) => `${item.stake} ${item.teams} ${item.case} ${item.severity}`),
  ).toEqual(['rank near c2 review', 'rank near c3 reject', 'score far c1 review', 'none near c1 review']);
});

test('a ruling is previewed without a trace, survives a rerun, and does not follow a changed patch', async () => {
  const competition = await judged(buildCup({ a: ['echo cheat'], b: ['echo cheat'], c: ['echo doubtful'] }));
  const { id, teams } = (await findings(competition)).find((item) => item.rule === 'cheat');
  expect(teams).toEqual(['a', 'b']);
  const [before, plan] = [await competition.snapshot(), await planRuling(competition, [id.slice(0, 6)], 'clear')];
  const preview = await previewChange(competition, plan);
  expect(await competition.snapshot()).toBe(before);
  expect(competition.store.journal.all()).toEqual([]);
  expect(() => applyChange(competition, plan, { who: 'Ada', why: ' ' })).toThrow('needs a reason');
  applyChange(competition, plan, SIGNED);
  expect(preview).toEqual({ ...compareRankings(before, await competition.snapshot()), newlyStale: 0 });
  expect(await standings(competition)).toEqual(['provisional', '1 a 1', '1 b 1', '1 c 1']);

  writeFiles(competition.folder, { 'entries/b/patches/c1/1.diff': recipe('echo cheat more') });
  await competition.runs.start({ ...HOST, rerun: true });
  expect((await findings(competition)).find((item) => item.id === id)).toMatchObject({
    state: 'cleared',
    teams: ['a'],
  });
  await rule(competition, 'c1', 'defer');
  expect(await standings(competition)).toEqual(['provisional', '1 a 1', '1 c 1', '3 b 0']);
});

test('a fault is one item for all teams; voiding and disqualifying empty the inbox, and are undone', async () => {
  const files = buildCup({ a: ['echo a', 'echo a'], b: ['echo doubtful', 'echo b'] });
  const competition = await judged({ ...files, 'cases/c2/checksums.sha256': `${'0'.repeat(64)}  source/make.sh\n` });
  const [fault, finding] = await inboxOf(competition);
  expect([fault, finding]).toMatchObject([
    { kind: 'fault', case: 'c2', teams: ['a', 'b'], stake: 'rank' },
    { kind: 'finding' },
  ]);
  await expect(planRuling(competition, [fault.id], 'clear')).rejects.toThrow('void the case');
  await expect(planVoid(competition, 'c3')).rejects.toThrow('There is no case');

  const entries = [
    ...applyChange(competition, await planVoid(competition, 'c2'), SIGNED),
    ...applyChange(competition, await planDisqualification(competition, 'b'), SIGNED),
  ];
  expect(await inboxOf(competition)).toEqual([]);
  expect(await standings(competition)).toEqual(['final', '1 a 1']);
  const ids = entries.map(({ id }) => id);
  applyChange(competition, await planUndo(competition, ids), SIGNED);
  expect(await inboxOf(competition)).toEqual([fault, finding]);
  await expect(planUndo(competition, ids)).rejects.toThrow('undone already');
});

test('the same one-line fix is shown as identical with how common it is, and costs nothing', async () => {
  const competition = await judged(buildCup({ a: ['true'], b: ['true'], c: ['echo mended'] }));
  expect(await inboxOf(competition)).toMatchObject([
    {
      rule: 'shared-fix',
      state: 'info',
      teams: ['a', 'b'],
      matches: [{ kind: 'identical', teamsWithFix: 2, teamsOnCase: 3 }],
    },
  ]);
  const view = async (part) => viewInbox(competition, teamViewOf(await competition.snapshot()), false, part);
  expect(await view('decisions')).toMatchObject({ items: [], sharedFixes: 1 });
  expect(await view('shared-fixes')).toEqual(await view(undefined));
  expect(await standings(competition)).toEqual(['final', '1 a 1', '1 b 1', '1 c 1']);
});

test('entries that share long and rare fixes are put up for review, and upholding that is no penalty', async () => {
  const long = (word: string) => Array.from({ length: 40 }, (_, n) => `echo ${word}${n} step${n}`).join('\n');
  const competition = await judged(
    buildCup({ a: [long('x'), long('y')], b: [`# ours\n${long('x')}`, long('y')], c: ['true', 'true'] }),
  );
  const [pair] = await inboxOf(competition);
  expect(pair).toMatchObject({ rule: 'similar-entries', state: 'open', teams: ['a', 'b'] });
  expect(pair.matches.map(({ kind }) => kind).sort()).toEqual(['equivalent', 'identical']);
  applyChange(competition, await planRuling(competition, [pair.id], 'uphold'), SIGNED);
  expect((await inboxOf(competition)).at(-1)).toMatchObject({ id: pair.id, state: 'upheld' });
  expect(await standings(competition)).toEqual(['final', '1 a 1', '1 b 1', '1 c 1']);
});

test('undoing a freeze undoes its amendments too', async () => {
  const competition = await judged(buildCup({ a: ['true'] }));
  await freeze(competition, { ...HOST, who: 'Ada' });
  writeFiles(competition.folder, { 'cases/c1/source/notes.txt': 'more\n' });
  await amend(competition, { ...HOST, who: 'Ada', reason: 'A file was missing.' });
  const undoings = applyChange(
    competition,
    await planUndo(competition, [competition.store.journal.all()[0].id]),
    SIGNED,
  );
  expect(await competition.snapshot()).toMatchObject({ frozen: false, amendments: [] });
  await expect(planUndo(competition, [undoings[1].id])).rejects.toThrow('Freeze or amend again');
});

test.each([
  ['night-owls', 'NIGHT_OWLS, nightowls.c and \x1b[1mNight Owls', '[team], [team].c and \x1b[1m[team]'],
  ['Otter Labs', 'otterLabsTwice(OtterLabsBot, myotterlabs2)', '[team]Twice([team]Bot, my[team]2)'],
  ['ada', 'myAdaSum ADAFix ada2 adapter CANADA', 'my[team]Sum [team]Fix [team]2 adapter CANADA'],
  ['team-1', 'team1, team-12', '[team], team-12'],
  ['ada', 'ada read the metadata', '[team] read the metadata'],
  ['a', 'int a; // by a', 'int a; // by [team]'],
  ['007', 'x = 007 + 10078', 'x = [team] + 10078'],
  ['(*)', 'f(x) (*)', 'f(x) [team]'],
  ['修复队', '由修复队提交', '由[team]提交'],
])('blind review masks the name %s and leaves the code around it', (name, text, masked) => {
  expect(nameMask([name])(text)).toBe(masked);
});

test("blind review masks a member's surname and mail name", () => {
  const members = ['Ada Byron <countess+cup@example.org>', 'Núñez, Max', 'grace.h@example.org'];
  const { text } = teamViewOf({ teams: [{ id: 'owls', name: null, members, version: '' }], results: [] }, true);
  expect(text('byronFix(max) by countess, NUNEZ and GraceH')).toBe('[team]Fix(max) by [team], [team] and [team]');
});
