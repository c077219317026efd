import { readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChange } from '../../../src-main/competition/changes/planned-change.ts';
import { hashTree, loadTree, openSource } from '../../../src-main/model/content/tree.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { backUp } from '../../../src-main/store/backup/back-up.ts';
import { restore } from '../../../src-main/store/backup/restore.ts';
import { checkCases } from '../../../src-main/workflows/cases/check-cases.ts';
import { viewFreeze } from '../../../src-main/workflows/final/freeze-view.ts';
import { amend, freeze } from '../../../src-main/workflows/final/freeze.ts';
import { inboxOf } from '../../../src-main/workflows/triage/inbox/inbox.ts';
import { planUndo } from '../../../src-main/workflows/triage/journal/undo.ts';
import { planRuling } from '../../../src-main/workflows/triage/rulings.ts';
import { cleanUp } from '../../../src-main/workflows/upkeep/clean-up.ts';
import {
  competitionOf,
  DOUBLE,
  openCompetition,
  rulesFile,
  teamFiles,
} from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';

const host = { runner: 'host', who: 'organizer' };
const trackOf = async (competition) => rankSnapshot(await competition.snapshot()).tracks[1];
const scoresOf = async (competition) => (await trackOf(competition)).rows.map(({ team, score }) => [team, score]);
const caveatsOf = async (competition) => (await trackOf(competition)).caveats.map(({ code }) => code);

/** Only the private test `turns` catches the team `narrow`. After `turn` it fails for everybody. */
function cupWithTurningTest(settings = {}, rest = {}) {
  const turned = join(scratchFolder(), 'turned');
  const competition = competitionOf({
    ...rulesFile({}, { rebuttal: 'none' }, rest),
    ...DOUBLE.files('double', settings),
    'cases/double/tests/private/turns.sh': `[ ! -e ${turned} ] && [ "$(echo 30 | sh double.sh)" = 60 ]\n`,
    ...teamFiles('double', { right: DOUBLE.fix('echo $((n + n))'), narrow: DOUBLE.fix('echo $((n % 10 * 2))') }),
  });
  return { competition, turn: () => writeFiles('/', { [turned]: '' }), turnBack: () => rmSync(turned) };
}

const APART = [
  ['right', 4],
  ['narrow', -1],
];

test.each([{}, { rerun: true }, { rerun: true, seal: true }])(
  'a check %o after the freeze only reports, until an amendment takes it in',
  async (flags) => {
    const { competition, turn } = cupWithTurningTest({ set: 'hidden' });
    await freeze(competition, host);
    await competition.runs.start(host);
    turn();
    const [{ warnings }] = await checkCases(competition, { ...host, tries: 2, ...flags });
    expect(warnings[0].message).toContain('With `amend`, private/turns would be set aside');
    expect(await competition.runs.start(host)).toMatchObject({ judged: 0 });
    expect(await scoresOf(competition)).toEqual(APART);
    expect(await caveatsOf(competition)).toContain('differs-from-pinned');
    expect((await viewFreeze(competition)).findings).toEqual(['On double, private/turns would be set aside.']);

    await amend(competition, { ...host, reason: 'A test broke' });
    expect(await caveatsOf(competition)).toContain('stale');
    expect(await competition.runs.start(host)).toMatchObject({ judged: 2 });
    const { rows, changes } = await trackOf(competition);
    expect(rows.map(({ score }) => score)).toEqual([4, 4]);
    expect(changes[0]).toBe('Edition 2: A test broke. The calibration of a hidden case was changed.');
    expect(await caveatsOf(competition)).not.toContain('differs-from-pinned');

    const undo = await planUndo(competition, [competition.store.journal.all().at(-1).id]);
    applyChange(competition, undo, { who: 'organizer', why: 'Too soon' });
    expect((await competition.snapshot()).cases[0].setAside).toEqual([]);
    expect(await caveatsOf(competition)).toEqual(expect.arrayContaining(['stale', 'differs-from-pinned']));
  },
);

test('a check that disagreed is settled in the journal, and not by a later check or an amendment of another case', async () => {
  const { competition, turn, turnBack } = cupWithTurningTest();
  writeFiles(competition.folder, DOUBLE.files('other', { build: 'true' }));
  await freeze(competition, host);
  turn();
  await checkCases(competition, { ...host, tries: 2 });
  writeFiles(competition.folder, { 'cases/other/source/note': '' });
  const { changes } = await amend(competition, { ...host, reason: 'A note', cases: ['other'] });
  expect(changes).toEqual([{ kind: 'case', id: 'other', change: 'changed' }]);
  expect(await caveatsOf(competition)).toContain('differs-from-pinned');
  turnBack();
  await checkCases(competition, { ...host, tries: 1, rerun: true });
  expect(await caveatsOf(competition)).toContain('weakness:checks-disagree');
  const { id, message } = (await inboxOf(competition)).find(({ rule }) => rule === 'checks-disagree');
  expect(message).toContain('private/turns would be set aside');
  applyChange(competition, await planRuling(competition, [id], 'accept'), { who: 'organizer', why: 'A bad disk' });
  expect((await caveatsOf(competition)).filter((code) => /disagree|differs/.test(code))).toEqual([]);
});

test('lost evidence replaces no pinned calibration and no verdict', async () => {
  const { competition, turn } = cupWithTurningTest();
  const { pins } = await freeze(competition, host);
  await competition.runs.start(host);
  rmSync(competition.blobs.path(pins.calibrations[0].calibration.reference[0].suites.private.results));
  turn();
  expect(await competition.runs.start(host)).toMatchObject({ judged: 0, faults: [] });
  expect(await scoresOf(competition)).toEqual(APART);
  expect(await caveatsOf(competition)).toContain('differs-from-pinned');
});

test('pinned evidence outlives a rerun of the check, a clean-up, a backup and a restore', async () => {
  const { competition, turn } = cupWithTurningTest({}, { reproducibility: { keep_days: 0 } });
  const { pins } = await freeze(competition, host);
  const { calibration } = pins.calibrations[0];
  turn();
  await checkCases(competition, { ...host, tries: 1, rerun: true });
  const results = calibration.reference[0].suites.private.results;
  const unused = competition.blobs.put('unused');
  for (const blob of [results, unused]) utimesSync(competition.blobs.path(blob), 1e9, 1e9);
  await cleanUp(competition, { dryRun: false });
  const [archive, folder] = ['cup.tar.gz', 'cup'].map((name) => join(scratchFolder(), name));
  await backUp(competition.folder, archive);
  await restore(archive, folder);
  const { store } = openCompetition(folder);
  expect(store.calibrations.official(calibration.caseVersion)).toEqual(calibration);
  expect([store.blobs.has(results), store.blobs.has(unused)]).toEqual([true, false]);
});

test('a patched tree is stored as its difference, and outlives its source in a clean-up and a backup', async () => {
  const competition = competitionOf({
    ...rulesFile({}, {}, { reproducibility: { keep_days: 0 } }),
    ...DOUBLE.files(),
    'cases/double/source/notes.txt': 'first\n',
    ...teamFiles('double', { sum: DOUBLE.fix('echo $((n + n))') }),
  });
  await competition.runs.start(host);
  const { blobs } = competition;
  const { tree } = competition.store.attempts.selectedFor('sum', 'double').facts.patches[0].applied;
  expect(blobs.read(tree.manifest).toString()).not.toContain('notes.txt');
  writeFiles(competition.folder, { 'cases/double/source/notes.txt': 'second\n' });
  for (const path of readdirSync(blobs.folder, { recursive: true })) utimesSync(join(blobs.folder, path), 1e9, 1e9);
  await cleanUp(competition, { dryRun: false });
  const [archive, folder] = ['cup.tar.gz', 'cup'].map((name) => join(scratchFolder(), name));
  await backUp(competition.folder, archive);
  await restore(archive, folder);
  const restored = openCompetition(folder).blobs;
  const source = openSource(restored, loadTree(restored, tree));
  expect(hashTree(source.tree)).toBe(tree.content);
  expect(source.tree.map(({ path }) => `${source.read(path).content}`)).toEqual([
    'read n\necho $((n + n))\n',
    'first\n',
  ]);
});

test('results that faced other conditions than the pinned ones are stale from the freeze on', async () => {
  const { competition, turn } = cupWithTurningTest();
  await competition.runs.start(host);
  turn();
  await checkCases(competition, { ...host, tries: 1, rerun: true });
  await freeze(competition, host);
  expect(await caveatsOf(competition)).toContain('stale');
  expect(await competition.runs.start(host)).toMatchObject({ judged: 2 });
  expect(await caveatsOf(competition)).not.toContain('stale');
});

test('a disclosure that an amendment requires is a caveat until the team is disqualified', async () => {
  const { competition } = cupWithTurningTest();
  await freeze(competition, host);
  writeFiles(competition.folder, rulesFile({}, {}, { reproducibility: { disclosures: ['model'] } }));
  await amend(competition, { ...host, reason: 'Models must be named', rules: true });
  competition.decide([{ kind: 'disqualify', team: 'narrow' }], { who: 'organizer', why: 'It will not say.' });
  const { caveats } = await trackOf(competition);
  expect(caveats.filter(({ code }) => code === 'missing-disclosure')).toMatchObject([{ team: 'right' }]);
});
