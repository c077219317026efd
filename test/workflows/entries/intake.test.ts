import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countJudged, countStale } from '../../../src-main/competition/results/tallies.ts';
import { QUERIES } from '../../../src-main/competition/summary/queries.ts';
import { summarize } from '../../../src-main/competition/summary/summary.ts';
import { hashBytes } from '../../../src-main/lib/hash.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { removeCase, restoreRemoved } from '../../../src-main/workflows/cases/remove-case.ts';
import { addEntry } from '../../../src-main/workflows/entries/add-entry.ts';
import { makeFeedback } from '../../../src-main/workflows/entries/feedback/feedback.ts';
import { editDetails, readDetails } from '../../../src-main/workflows/entries/edit-details.ts';
import { removeEntry, restoreEntry } from '../../../src-main/workflows/entries/remove-entry.ts';
import { addVersion, listVersions, selectVersion } from '../../../src-main/workflows/entries/intake.ts';
import { freeze } from '../../../src-main/workflows/final/freeze.ts';
import { rankHistory } from '../../../src-main/workflows/final/rank-history.ts';
import { runImport } from '../../../src-main/workflows/import/run-import.ts';
import { statusesOf } from '../../../src-renderer/features/run/verdict-words.ts';
import { patchcourt } from '../../support/cli.ts';
import {
  competitionOf,
  DOUBLE,
  rulesFile,
  teamFiles,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { zipOf } from '../../support/files/zip.ts';

const RIGHT = DOUBLE.fix('echo $((n + n))');
const SQUARES = DOUBLE.fix('echo $((n * n))');
const WRONG = DOUBLE.fix('echo $((n + 1))');

function setUp(cadence, files = {}) {
  const competition = competitionOf({ ...rulesFile({}, {}, { cadence }), ...DOUBLE.files(), ...files });
  const add = (diff, received, more = {}) =>
    addVersion(competition, { team: 'a', path: scratchFolder({ 'patches/double/1.diff': diff, ...more }), received });
  const judged = async () => (await competition.runs.start({ runner: 'host' }), (await verdictsByTeam(competition)).a);
  return { competition, add, judged };
}

test('the last valid version before the deadline is final, unless the team names another in time', async () => {
  const { competition, add, judged } = setUp({ deadline: '2020-02-01T00:00:00+01:00' });
  const first = await add(RIGHT, '2020-01-01T10:00Z');
  await add(SQUARES, '2020-01-31T23:00:00Z');
  await add(WRONG, '2020-01-30T00:00:00Z');
  await add(RIGHT, '2020-01-31T22:00:00-01:00', { 'entry.yaml': 'nmae: A\n' });
  const late = await add(`Late.\n${RIGHT}`, '2020-01-31T23:00:01Z');
  expect((await listVersions(competition)).map(({ status }) => status)).toEqual([
    'valid',
    'valid',
    'final',
    'invalid',
    'late',
  ]);
  expect(await judged()).toBe('over-fitting wrong-output');

  const choice = { team: 'a', who: 'organizer', version: first.version.slice(0, 8) };
  await expect(selectVersion(competition, choice)).rejects.toThrow('The deadline has passed');
  await expect(selectVersion(competition, { ...choice, version: late.version })).rejects.toThrow(
    'That version is late',
  );
  await selectVersion(competition, { ...choice, received: '2020-01-31T12:00:00Z' });
  expect(await judged()).toBe('high-quality');
  await expect(selectVersion(competition, { team: 'a', who: 'organizer' })).rejects.toThrow('The deadline has passed');
});

test('a day has only so many submissions, and the same one twice is one', async () => {
  const { competition, add } = setUp({ submissions_per_day: 1 });
  await add(RIGHT, '2020-01-01T10:00:00Z');
  await add(RIGHT, '2020-01-01T11:00:00Z');
  await expect(add(WRONG, '2020-01-02T00:30:00+01:00')).rejects.toThrow('1 submission on 2020-01-01');
  await expect(add(WRONG, '02/01/2020')).rejects.toThrow('not a time with its zone');
  await add(WRONG, '2020-01-02T00:30:00Z');
  expect(await listVersions(competition)).toHaveLength(2);
});

test.each([
  ['patches/double/1.diff', 'submissions/a/2: This version has changed'],
  ['receipt.json', 'submissions/a/2/receipt.json: This receipt is missing or damaged'],
])('a version whose %s was changed stops no other team, and cannot pass unseen', async (path, message) => {
  const { competition, add, judged } = setUp({}, teamFiles('double', { b: RIGHT }));
  const damage = async () =>
    rankSnapshot(await competition.snapshot()).tracks[1].caveats.filter(({ code }) => code === 'damaged-entry');
  await add(SQUARES);
  await add(WRONG);
  writeFiles(competition.folder, { [`submissions/a/2/${path}`]: RIGHT });
  await judged();
  expect(await verdictsByTeam(competition)).toEqual({ a: 'over-fitting wrong-output', b: 'high-quality' });
  expect(await damage()).toMatchObject([{ team: 'a', message: expect.stringContaining(message) }]);
  await expect(freeze(competition, { runner: 'host', who: 'organizer' })).rejects.toThrow(message);
  rmSync(join(competition.folder, 'submissions/a/2'), { recursive: true });
  expect(await add(WRONG)).toMatchObject({ status: 'final' });
  expect(await damage()).toEqual([]);
});

test('what a version in submissions/ displaces does not look as if it counted', async () => {
  const { competition, add } = setUp({}, { ...DOUBLE.files('other'), ...teamFiles('double', { a: RIGHT }) });
  await add(WRONG);
  expect((await competition.roster()).entries[0].warnings).toMatchObject([{ file: 'entries/a' }]);
  const source = scratchFolder({ 'other/1.diff': RIGHT });
  await expect(addEntry(competition, { team: 'A', dropped: source, replace: true })).rejects.toThrow('has versions');
  expect(await runImport({ kind: 'patches', source, folder: competition.folder, team: 'a', dryRun: false })).toEqual({
    items: [],
    skipped: [{ name: 'entries/a/patches/other', reason: expect.stringContaining('has versions') }],
  });
});

test('feedback names the receipt, and says when a verdict is of an earlier version', async () => {
  const { competition, add, judged } = setUp({});
  await add(WRONG).then(judged);
  const { version } = await add(RIGHT);
  expect(await makeFeedback(competition, 'a')).toMatchObject({
    entry_version: version,
    public: { cases: [{ stale: true }] },
  });
});

test('ranks are followed over the submissions', async () => {
  const { competition, add, judged } = setUp({}, teamFiles('double', { b: SQUARES }));
  for (const diff of [WRONG, RIGHT]) await add(diff).then(judged);
  const history = await rankHistory(competition);
  const { rows } = rankSnapshot(await competition.snapshot()).tracks[1];
  expect(history.slice(-2)).toMatchObject(rows.map(({ team, rank, score }) => ({ team, rank, score })));
  const ranksOfA = history.filter(({ team }) => team === 'a').map(({ rank, score }) => [rank, score]);
  expect(ranksOfA.slice(-2)).toEqual([
    [2, -2],
    [1, 4],
  ]);
});

test("the receipt for a zip is the zip's own SHA-256", async () => {
  const { competition } = setUp({});
  const zip = join(scratchFolder({ 'entry.zip': await zipOf({ 'mine/patches/double/1.diff': RIGHT }) }), 'entry.zip');
  expect(await patchcourt('entry', 'add', competition.folder, '007', zip)).toMatchObject({
    status: 0,
    stdout: `${hashBytes(readFileSync(zip))}\n`,
  });
  expect((await competition.refresh()).entries).toMatchObject([{ team: '007', tracks: ['repair'] }]);
});

const DETAILS = '# Ours\nname: Otters\nmembers: [Ada]\ndisclosures: { model: none }\n';
const settingsOf = async (competition) => (await competition.refresh()).entries[0].settings;

test("a version with no entry.yaml keeps the team's latest details that can be read", async () => {
  const { competition, add } = setUp({}, { 'entries/a/entry.yaml': 'name: Before\n' });
  await add(WRONG, '2020-01-02T00:00:00Z', { 'entry.yaml': DETAILS });
  const otters = { name: 'Otters', members: ['Ada'], disclosures: { model: 'none' } };
  expect(await add(RIGHT, '2020-01-03T00:00:00Z')).toMatchObject({ status: 'final', warnings: [] });
  expect(await settingsOf(competition)).toEqual(otters);
  await add(WRONG, '2020-01-04T00:00:00Z', { 'entry.yaml': 'nmae: A\n' });
  expect(await add(SQUARES, '2020-01-05T00:00:00Z')).toMatchObject({
    status: 'final',
    warnings: [{ file: 'submissions/a/3/entry.yaml', cause: expect.stringContaining('not carried over') }],
  });
  expect(await settingsOf(competition)).toEqual(otters);
  await add(SQUARES, '2020-01-01T00:00:00Z');
  expect(readFileSync(join(competition.folder, 'submissions/a/5/entry.yaml'), 'utf8')).toBe('name: Before\n');
});

test('a version from the future is refused, and a version that the team named is marked', async () => {
  const { competition, add } = setUp({});
  const { version } = await add(RIGHT);
  const [choice, received] = [{ team: 'a', version, who: 'organizer' }, '2999-01-01T00:00:00Z'];
  await expect(add(WRONG, received)).rejects.toThrow('is in the future');
  expect(await listVersions(competition)).toMatchObject([{ status: 'final', named: false }]);
  await selectVersion(competition, { ...choice, received });
  await add(WRONG);
  expect(await listVersions(competition)).toMatchObject([
    { status: 'final', named: true },
    { status: 'valid', named: false },
  ]);
});

test('one corrected diff replaces its case or the whole entry, as the organizer says', async () => {
  const old = { 'entries/a/patches/Double.diff': WRONG, 'entries/a/patches/other/1.diff': WRONG };
  const { competition } = setUp({}, { ...DOUBLE.files('other'), ...old });
  const drop = { team: 'a', dropped: join(scratchFolder({ 'fix.diff': RIGHT }), 'fix.diff') };
  const patches = async () =>
    (await competition.refresh()).entries[0].submission.cases.flatMap((each) =>
      each.patches.map(({ name }) => `${each.case}/${name}`),
    );
  await expect(addEntry(competition, { ...drop, replace: false })).rejects.toThrow('not clear which case');
  const add = (replace) => addEntry(competition, { ...drop, case: 'double', replace });
  expect(await add(false)).toEqual({ status: 'exists', team: 'a', cases: ['double'], otherCases: ['other'] });
  await add('cases');
  expect(await patches()).toEqual(['double/fix.diff', 'other/1.diff']);
  await add(true);
  expect(await patches()).toEqual(['double/fix.diff']);
});

test('good patches replace an entry whose entry.yaml is broken', async () => {
  const { competition } = setUp({}, { 'entries/a/entry.yaml': 'nmae: A\n' });
  const dropped = scratchFolder({ 'double/1.diff': RIGHT });
  expect(await addEntry(competition, { team: 'a', dropped, replace: true })).toMatchObject({
    status: 'added',
    warnings: [{ file: 'entries/a/entry.yaml', line: 1 }],
  });
  expect((await competition.refresh()).entries).toMatchObject([{ submission: { kind: 'patches' } }]);
});

test("a replaced patch is not judged, and the team's other verdicts stay", async () => {
  const files = { ...DOUBLE.files('other'), ...teamFiles('double', { a: RIGHT }), ...teamFiles('other', { a: RIGHT }) };
  const { competition, judged } = setUp({}, files);
  await judged();
  await addEntry(competition, { team: 'a', dropped: scratchFolder({ 'double.diff': WRONG }), replace: 'cases' });
  await competition.refresh();
  const rows = await QUERIES.resultRows(competition, { teams: ['a'] });
  expect(rows.map(statusesOf)).toEqual([['pending'], ['high-quality']]);
  const { tallies, results } = await summarize(competition);
  expect(tallies.team.get('a')).toEqual({ solved: 1, counted: 1 });
  expect(countJudged(results, 'public')).toEqual({ repair: 1 });
  expect(countStale(results, 'public')).toEqual([
    { track: 'repair', team: 'a', results: 1, statuses: { judged: 1, 'high-quality': 1 } },
  ]);
});

test('an edit of the details changes only those settings, and a broken file is mended as text', async () => {
  const files = { 'entries/a/entry.yaml': DETAILS, 'entries/b/entry.yaml': 'nmae: B\r\n# Kept\r\n' };
  const { competition } = setUp({}, files);
  const saved = (team) => readFileSync(join(competition.folder, `entries/${team}/entry.yaml`), 'utf8');
  await editDetails(competition, 'a', { name: 'Beavers', disclosures: { model: 'small' } });
  await expect(editDetails(competition, 'a', { tracks: ['nowhere'] })).rejects.toThrow('no track "nowhere"');
  expect(saved('a')).toBe(DETAILS.replace('Otters', 'Beavers').replace('none', 'small'));
  expect((await readDetails(competition, 'b')).broken).toMatchObject({ text: 'nmae: B\n# Kept\n' });
  await editDetails(competition, 'b', 'name: B\n# Kept\n');
  expect(saved('b')).toBe('name: B\r\n# Kept\r\n');
});

test('edited details leave a version as it was received, and carry over to the next', async () => {
  const { competition, add } = setUp({});
  const { version } = await add(WRONG, undefined, { 'entry.yaml': DETAILS });
  await editDetails(competition, 'a', { name: 'Beavers' });
  expect(await settingsOf(competition)).toMatchObject({ name: 'Beavers', members: ['Ada'] });
  expect(await listVersions(competition)).toMatchObject([{ version, status: 'final', problem: null }]);
  expect(readFileSync(join(competition.folder, 'submissions/a/1/entry.yaml'), 'utf8')).toBe(DETAILS);
  await add(RIGHT);
  expect(await settingsOf(competition)).toMatchObject({ name: 'Beavers' });
});

test('a removed team comes back with its versions and verdicts, and never after a freeze', async () => {
  const { competition, add, judged } = setUp({}, teamFiles('double', { b: WRONG }));
  await add(RIGHT).then(judged);
  const teams = async () => (await competition.refresh()).entries.map(({ team }) => team);
  const { id } = await removeEntry(competition, 'a');
  expect([await teams(), await listVersions(competition)]).toEqual([['b'], []]);
  await addEntry(competition, { team: 'A', dropped: scratchFolder({ 'double.diff': WRONG }), replace: false });
  await expect(restoreEntry(competition, id)).rejects.toThrow('another team');
  const other = await removeEntry(competition, 'A');
  await restoreEntry(competition, id);
  expect(await teams()).toEqual(['a', 'b']);
  expect((await verdictsByTeam(competition)).a).toBe('high-quality');

  await freeze(competition, { runner: 'host', who: 'organizer' });
  await expect(removeEntry(competition, 'a')).rejects.toThrow('frozen');
  await expect(restoreEntry(competition, other.id)).rejects.toThrow('frozen');
  await expect(editDetails(competition, 'a', { name: 'A' })).rejects.toThrow('frozen');
});

test('the rows of usage.yaml wait while their team or their case is removed', async () => {
  const usage = { 'usage.yaml': 'usage: [{ team: b, case: double, tokens: 1 }]\n' };
  const { competition } = setUp({}, { ...teamFiles('double', { b: WRONG }), ...usage });
  const rows = async () => (await competition.refresh()).usage;
  const team = await removeEntry(competition, 'b');
  expect(await rows()).toEqual([]);
  await restoreEntry(competition, team.id);
  const { id } = await removeCase(competition, 'double');
  expect(await rows()).toEqual([]);
  await restoreRemoved(competition, 'case', id);
  expect(await rows()).toMatchObject([{ team: 'b', usage: { tokens: 1 } }]);
});
