import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChange } from '../../../src-main/competition/changes/planned-change.ts';
import { previewChange } from '../../../src-main/competition/changes/preview.ts';
import { verifyBundle } from '../../../src-main/export/bundle/verify-bundle.ts';
import { EXPORT_FORMATS, exportRanking } from '../../../src-main/export/export-ranking.ts';
import { readZip } from '../../../src-main/lib/archives/read-zip.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { checkCases } from '../../../src-main/workflows/cases/check-cases.ts';
import { makeFeedback } from '../../../src-main/workflows/entries/feedback/feedback.ts';
import { amend, freeze } from '../../../src-main/workflows/final/freeze.ts';
import { showItem, teamViewOf } from '../../../src-main/workflows/triage/blind.ts';
import { inboxOf } from '../../../src-main/workflows/triage/inbox/inbox.ts';
import { compareJournals, settleMerge } from '../../../src-main/workflows/triage/journal/merge.ts';
import { planUndoOfItems } from '../../../src-main/workflows/triage/journal/undo.ts';
import { planRuling, planVoid } from '../../../src-main/workflows/triage/rulings.ts';
import { patchcourt } from '../../support/cli.ts';
import { competitionOf, DOUBLE, rulesFile, teamFiles } from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { HOST, judged, SIGNED } from './support.ts';

const RULES = rulesFile({}, { rebuttal: 'none' });
const ENTRIES = { 'night-owls': DOUBLE.fix('echo $((n + n))'), squares: DOUBLE.fix('echo $((n * n))') };
const sound = (id = 'double', settings = {}) => ({
  ...RULES,
  ...DOUBLE.files(id, settings),
  ...teamFiles(id, ENTRIES),
});
const without = (files, part: string) => Object.fromEntries(Object.entries(files).filter(([at]) => !at.includes(part)));
const mistyped = (id = 'double', settings = {}) => ({
  ...sound(id, settings),
  [`cases/${id}/tests/private/okapi.in`]: '6\n',
  [`cases/${id}/tests/private/okapi.out`]: 'l2\n',
});

const weaknesses = async (competition) => (await inboxOf(competition)).filter(({ kind }) => kind === 'weakness');
const states = async (competition) =>
  (await weaknesses(competition)).map(({ rule, state }) => `${rule} ${state}`).sort();
const isProvisional = async (competition) => rankSnapshot(await competition.snapshot()).provisional;
const checkAgain = (competition) => checkCases(competition, { ...HOST, rerun: true, tries: 1 });

async function acceptAll(competition, signed = SIGNED) {
  const ids = (await weaknesses(competition)).map(({ id }) => id);
  applyChange(competition, await planRuling(competition, ids, 'accept'), signed);
}

test('the item says when a test that is set aside excuses the exit status', async () => {
  const command = "printf '1..2\\nok 1 - sound\\nnot ok 2 - broken\\n'; exit 1";
  const messagesOf = async (files) =>
    (await (await judged(files)).snapshot()).cases[0].weaknesses.map(({ message }) => message).join(' ');
  expect(await messagesOf(sound('double', { suite: { command } }))).toMatch(/exit status 1, .* can pass unseen/);
  expect(await messagesOf(mistyped())).not.toContain('exit status');
});

test.each([
  ['a sound case', sound(), []],
  ['a test that the reference fails', mistyped(), ['tests-set-aside']],
  ['no private test', without(sound(), 'private'), ['empty-private-suite']],
  ['no private test on a build track', without(sound('double', { track: 'build' }), 'private'), []],
  ['only a private test that is set aside', without(mistyped(), 'five'), ['empty-private-suite', 'tests-set-aside']],
  [
    'a case that fails only tests that are set aside',
    { ...sound(), 'cases/double/tests/public/two.out': '9\n', 'cases/double/tests/private/five.out': '9\n' },
    ['passes-as-it-stands'],
  ],
])('%s: the ranking is final once every weakness is accepted', async (_, files, kinds) => {
  const competition = await judged(files);
  expect(await states(competition)).toEqual(kinds.map((kind) => `${kind} open`));
  expect(await isProvisional(competition)).toBe(kinds.length > 0);
  await acceptAll(competition);
  expect(await isProvisional(competition)).toBe(false);
});

test('accepting is previewed, undone and merged; deferring settles nothing, and voiding does', async () => {
  const [ours, theirs] = [await judged(mistyped()), await judged(mistyped())];
  const [{ id }] = await weaknesses(ours);
  await expect(planRuling(ours, [id], 'uphold')).rejects.toThrow('cannot be upheld');
  expect(await previewChange(ours, await planRuling(ours, [id], 'clear'))).toMatchObject({
    changed: false,
    provisional: { before: true, after: false },
  });
  await acceptAll(theirs);
  const merge = compareJournals(ours.store.journal.all(), theirs.store.journal.all());
  applyChange(
    ours,
    settleMerge(merge, () => undefined),
    SIGNED,
  );
  expect([await states(ours), await isProvisional(ours)]).toEqual([['tests-set-aside accepted'], false]);
  applyChange(ours, await planUndoOfItems(ours, [id]), SIGNED);
  applyChange(ours, await planRuling(ours, [id], 'defer'), SIGNED);
  expect([await states(ours), await isProvisional(ours)]).toEqual([['tests-set-aside deferred'], true]);
  applyChange(ours, await planVoid(ours, 'double'), SIGNED);
  expect([await states(ours), await isProvisional(ours)]).toEqual([[], false]);
});

test('an acceptance survives a rerun, but not a further test set aside or another version of the case', async () => {
  const outside = scratchFolder();
  const competition = await judged({
    ...mistyped(),
    'cases/double/tests/private/fickle.sh': `test ! -e ${join(outside, 'broken')}\n`,
  });
  await acceptAll(competition);
  await checkAgain(competition);
  expect(await states(competition)).toEqual(['tests-set-aside accepted']);
  writeFiles(outside, { broken: '' });
  await checkAgain(competition);
  expect(await states(competition)).toEqual(['tests-set-aside open']);
  await acceptAll(competition);
  writeFiles(competition.folder, { 'cases/double/source/notes.txt': 'new\n' });
  await checkAgain(competition);
  expect(await states(competition)).toEqual(['tests-set-aside open']);
});

test('an accepted tight limit stays so under other timings, until the limit is lowered', async () => {
  const competition = await judged(sound());
  const { calibrations } = competition.store;
  const [{ hash }] = (await competition.roster()).cases;
  const referenceTakes = async (seconds: number, limit: number) => {
    const calibration = calibrations.official(hash);
    calibration.reference[0].build.seconds = seconds;
    calibrations.keep(calibrations.officialKey(hash), calibration);
    writeFiles(competition.folder, rulesFile({}, { rebuttal: 'none', limits: { build_seconds: limit } }));
    await competition.refresh();
    return states(competition);
  };
  expect(await referenceTakes(49, 100)).toEqual([]);
  expect(await referenceTakes(60, 100)).toEqual(['tight-limit open']);
  expect((await weaknesses(competition))[0].evidence.limitUse).toEqual({
    name: 'build_seconds',
    needed: 60,
    limit: 100,
  });
  await acceptAll(competition);
  expect(await referenceTakes(63, 100)).toEqual(['tight-limit accepted']);
  expect(await referenceTakes(63, 70)).toEqual(['tight-limit open']);
});

test('a reference that stops building after the teams were judged holds the ranking up', async () => {
  const outside = scratchFolder();
  const competition = await judged(sound('double', { build: `test ! -e ${join(outside, 'broken')}` }));
  writeFiles(outside, { broken: '' });
  await checkAgain(competition);
  expect([await states(competition), await isProvisional(competition)]).toEqual([['reference-fault open'], true]);
});

test('a case of the final is unchecked until a check of it is pinned', async () => {
  const hidden = { set: 'hidden' };
  const competition = await judged({
    ...sound('rehearsal'),
    ...sound('checked', hidden),
    ...sound('only-run', hidden),
    ...without(sound('unsolved', hidden), 'reference'),
  });
  await checkCases(competition, { ...HOST, cases: ['checked'], tries: 1 });
  expect(await states(competition)).toEqual([]);
  await freeze(competition, { ...HOST, who: 'Ada' });
  expect(await weaknesses(competition)).toMatchObject([
    { rule: 'unchecked', case: 'only-run' },
    { rule: 'unchecked', case: 'unsolved' },
  ]);
  await checkCases(competition, { ...HOST, tries: 1 });
  expect(await isProvisional(competition)).toBe(true);
  await amend(competition, { ...HOST, who: 'Ada', reason: 'Checked.' });
  expect([await states(competition), await isProvisional(competition)]).toEqual([[], false]);
});

test.each(['public', 'hidden'])('nothing public names a private test of a %s case, or a hidden case', async (set) => {
  const competition = await judged({ ...mistyped('zebra', { set }), ...mistyped('zebu', { set }) });
  const [first, second] = await weaknesses(competition);
  const signed = { who: 'Ada', why: 'private/okapi has a typo.' };
  applyChange(competition, await planRuling(competition, [first.id, second.id], 'accept'), signed);
  applyChange(competition, await planUndoOfItems(competition, [second.id]), signed);
  const secrets = new RegExp(['okapi', first.key, second.key, ...(set === 'hidden' ? ['zeb'] : [])].join('|'));
  const snapshot = await competition.snapshot();
  expect(JSON.stringify(await makeFeedback(competition, 'squares'))).not.toMatch(secrets);
  expect(JSON.stringify(showItem(first, teamViewOf(snapshot, true)))).not.toContain('night-owls');
  for (const format of EXPORT_FORMATS.filter((each) => !each.startsWith('build-bench'))) {
    const { bytes } = await exportRanking(
      snapshot,
      { format, set, scope: 'public', anonymous: false },
      competition.blobs,
    );
    const parts = bytes.toString('latin1', 0, 2) === 'PK' ? await readZip(bytes) : [{ bytes }];
    for (const part of parts) expect(part.bytes.toString()).not.toMatch(secrets);
    if (format !== 'bundle') continue;
    const caveats = [{ code: 'weakness:tests-set-aside', message: expect.stringContaining(': 1 case ') }];
    expect(await verifyBundle(bytes)).toMatchObject({ ok: true, ranking: { tracks: [{}, { caveats }] } });
  }
});

test('run and freeze name what is open, the list shows the evidence, and one command accepts it all', async () => {
  const { folder } = competitionOf(mistyped());
  const ask = async (...words: string[]) => (await patchcourt(...words, '--json')).json();
  const run = await patchcourt('run', folder, '--runner', 'host');
  expect([run.status, run.stdout]).toEqual([0, expect.stringContaining('double: The reference fails private/okapi')]);
  expect((await ask('triage', 'list', folder))[0]).toMatchObject({
    kind: 'weakness',
    tests: [{ suite: 'private', id: 'okapi', input: '6\n', expected: 'l2\n', actual: '12\n' }],
  });
  const frozen = await ask('freeze', folder, '--runner', 'host');
  expect(frozen.weaknesses.map(({ rule }) => rule)).toEqual(['tests-set-aside', 'unchecked']);
  expect((await patchcourt('triage', 'accept', folder, '--reason', 'Seen.')).stderr).toContain('Either items or');
  expect(await ask('triage', 'accept', folder, '--all', '--reason', 'Seen.')).toMatchObject({
    entries: [
      { what: 'Accepted "Tests set aside" on double' },
      { what: 'Accepted "Unchecked in the final" on double' },
    ],
    effect: { provisional: { before: true, after: false } },
  });
});
