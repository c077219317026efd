import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { readFolder } from '../../src-main/competition/reading.ts';
import { sealCase } from '../../src-main/folder/cases/seal.ts';
import { scopeOfCases } from '../../src-main/folder/scope.ts';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { backUp } from '../../src-main/store/backup/back-up.ts';
import { restore } from '../../src-main/store/backup/restore.ts';
import { FolderIndex } from '../../src-main/store/folder-index/folder-index.ts';
import { Store } from '../../src-main/store/store.ts';
import { addVersion, listVersions, selectVersion } from '../../src-main/workflows/entries/intake.ts';
import { rulesFile } from '../support/competitions/competition-files.ts';
import { openCompetition } from '../support/competitions/competitions.ts';
import { writeJudgedCompetition } from '../support/competitions/judged-competition.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';

const PATCH = 'entries/team-1/patches/case-1/1.diff';
const SOURCE = 'cases/case-1/source/main.c';

// An hour on, every file has settled, so that a change is found by its stamp and not by being recent.
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 }));
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function storeOf(folder: string) {
  const store = new Store(folder);
  onTestFinished(() => store.close());
  return store;
}

/** Every kind of file that a reader opens, some of them behind a link. */
async function indexedCup() {
  const [folder, outside] = [scratchFolder(), scratchFolder({ 'failure.log': 'cc\n', 'source/main.c': 'int a;\n' })];
  await writeJudgedCompetition(folder, { teams: 2, cases: 2 });
  writeFiles(folder, {
    'cases/case-1/failure.log': 'cc\n',
    'cases/case-1/reference.diff': 'a patch\n',
    'cases/case-1/tests/private/data/table': '1\n',
    'entries/robot/entry.yaml': 'name: Robot\n',
    'entries/robot/agent/src/main.py': 'pass\n',
  });
  fs.rmSync(join(folder, 'cases/case-2/source'), { recursive: true });
  for (const name of ['source', 'failure.log']) fs.symlinkSync(join(outside, name), join(folder, 'cases/case-2', name));
  await sealCase(folder, 'case-1');
  const competition = openCompetition(folder);
  await addVersion(competition, { team: 'late', path: join(folder, 'entries/team-1') });
  writeFiles(folder, { 'submissions/late/1.entry.yaml': 'name: Late\n' });
  // Intake gave its files the present time.
  vi.setSystemTime(Date.now() + 60_000);
  const { store } = competition;
  const read = () => readFolder(folder, store);
  // The second reading notes that the blobs are all there.
  const [, first] = [await read(), await read()];
  const plain = storeOf(scratchFolder());
  const readWithNoIndex = () => {
    fs.rmSync(join(plain.folder, 'index'), { recursive: true, force: true });
    return readFolder(folder, plain);
  };
  return { folder, outside, store, first, read, readWithNoIndex };
}

function editKeepingSizeAndTime(path: string) {
  const { atime, mtime } = fs.statSync(path);
  fs.writeFileSync(
    path,
    fs.readFileSync(path).map((byte, at) => (at === 2 ? byte ^ 1 : byte)),
  );
  fs.utimesSync(path, atime, mtime);
}

test('an unchanged folder is not read again, and of a changed one only the changed files are copied', async () => {
  const { folder, store, first, read } = await indexedCup();
  const [put, putFile] = [vi.spyOn(store.blobs, 'put'), vi.spyOn(store.blobs, 'putFile')];
  writeFiles(folder, rulesFile({}, {}, { name: 'Renamed' }));
  expect((await read()).roster.cases).toEqual(first.roster.cases);
  expect([put.mock.calls, putFile.mock.calls]).toEqual([[], []]);
  const changed = [SOURCE, PATCH].map((path) => join(folder, path));
  changed.forEach(editKeepingSizeAndTime);
  await read();
  expect(putFile.mock.calls.flat()).toEqual(changed);
});

test('after an edit of any one file that keeps its size and time, the index gives what a first reading gives', async () => {
  const { folder, outside, first, read, readWithNoIndex } = await indexedCup();
  const files = [folder, outside]
    .flatMap((root) => fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => join(root, path)))
    .filter(
      (path) =>
        !/\.patchcourt|competition\.yaml/.test(path) && fs.lstatSync(path).size > 2 && fs.lstatSync(path).isFile(),
    );
  expect(files.length).toBeGreaterThan(18);
  for (const file of files) {
    editKeepingSizeAndTime(file);
    const found = await read();
    expect(found, file).toEqual(await readWithNoIndex());
    expect(found, file).not.toEqual(first);
    editKeepingSizeAndTime(file);
    await read();
  }
});

const CHANGES: Record<string, (folder: string) => unknown> = {
  'another patch': (folder) => writeFiles(folder, { 'entries/team-1/patches/case-1/2.diff': 'more\n' }),
  'a renamed patch': (folder) => fs.renameSync(join(folder, PATCH), join(folder, PATCH.replace('1.diff', '2.diff'))),
  'an empty folder': (folder) => fs.mkdirSync(join(folder, SOURCE, '../empty')),
  'an executable bit': (folder) => fs.chmodSync(join(folder, SOURCE), 0o755),
  'teams that swap names': (folder) => {
    for (const [from, to] of ['13', '21', '32'])
      fs.renameSync(join(folder, `entries/team-${from}`), join(folder, `entries/team-${to}`));
  },
  'a link in place of a folder': (folder) => {
    const [path, moved] = [join(folder, PATCH, '..'), join(scratchFolder(), 'moved')];
    fs.renameSync(path, moved);
    fs.symlinkSync(moved, path);
  },
  'a renamed case': (folder) => fs.renameSync(join(folder, 'cases/case-2'), join(folder, 'cases/case-3')),
  'a renamed track': (folder) => writeFiles(folder, rulesFile({ id: 'other' })),
  'a kit.json': (folder) => writeFiles(folder, { 'kit.json': '{}' }),
  'removed details': (folder) => fs.rmSync(join(folder, 'submissions/late/1.entry.yaml')),
};

test('so it does after each change of names, modes, links and rules', async () => {
  const { folder, read, readWithNoIndex } = await indexedCup();
  for (const [name, change] of Object.entries(CHANGES)) {
    const before = await read();
    change(folder);
    const found = await read();
    expect(found, name).toEqual(await readWithNoIndex());
    expect(found, name).not.toEqual(before);
  }
});

test('a damaged or deleted index changes nothing, and two readings may rebuild it at once', async () => {
  const { folder, store, first, read } = await indexedCup();
  const index = join(store.folder, 'index');
  const [blob, other] = [first.roster.cases[0].reference, hashBytes('cc\n')];
  const damages = [(text: string) => text.replaceAll(blob, other), (text: string) => text.slice(0, 80), () => ''];
  for (const damage of damages) {
    for (const name of fs.readdirSync(index))
      fs.writeFileSync(join(index, name), damage(fs.readFileSync(join(index, name), 'utf8')));
    expect(await read()).toEqual(first);
  }
  fs.rmSync(index, { recursive: true });
  expect(await Promise.all([read(), readFolder(folder, storeOf(folder))])).toEqual([first, first]);
  fs.rmSync(index, { recursive: true });
  fs.writeFileSync(index, 'not a folder');
  expect(await read()).toEqual(first);
});

test('a reading brings back a blob that has gone, and mends the lists that a ranking reads', async () => {
  const { folder, store, first, read } = await indexedCup();
  const gone = [SOURCE, PATCH].map((path) => hashBytes(fs.readFileSync(join(folder, path))));
  for (const blob of gone) fs.rmSync(store.blobs.path(blob));
  await read();
  expect(gone.filter((blob) => store.blobs.isSound(blob))).toEqual(gone);
  const damaged = [first.roster.cases[0].tests.private, first.versions[0].entryBlob];
  for (const blob of damaged) editKeepingSizeAndTime(store.blobs.path(blob));
  await read();
  expect(damaged.filter((blob) => store.blobs.isSound(blob))).toEqual(damaged);
});

test('a restore brings back what the backup held, whatever the index knew since', async () => {
  const [folder, file] = [scratchFolder(), join(scratchFolder(), 'cup.tar.gz')];
  await writeJudgedCompetition(folder, { teams: 1, cases: 1 });
  const entryHash = async () => {
    const store = new Store(folder);
    const { roster } = await readFolder(folder, store).finally(() => store.close());
    return roster.entries[0].hash;
  };
  const kept = await entryHash();
  await backUp(folder, file);
  editKeepingSizeAndTime(join(folder, PATCH));
  expect(await entryHash()).not.toBe(kept);
  await restore(file, folder);
  expect([fs.existsSync(join(folder, '.patchcourt/index')), await entryHash()]).toEqual([false, kept]);
});

test('nothing is remembered of a part that had only just changed, changed while it was read, or met an error', async () => {
  const [folder, store] = [scratchFolder({ a: 'one' }), storeOf(scratchFolder())];
  let readings = 0;
  const remember = (during = () => undefined, isLasting = () => true) =>
    new FolderIndex(store).remember({ paths: [folder], isLasting }, async () => (during(), (readings += 1)));
  const hourOn = Date.now();
  vi.setSystemTime(fs.statSync(join(folder, 'a')).ctimeMs + 1000);
  expect([await remember(), await remember()]).toEqual([1, 2]);
  vi.setSystemTime(hourOn);
  await remember(() => writeFiles(folder, { b: 'two' }));
  fs.rmSync(join(folder, 'b'));
  expect(await remember(undefined, () => false)).toBe(4);
  // This file leaves no trace but in its folder's times, which lie just before the clock here.
  await remember(() => {
    writeFiles(folder, { b: 'two' });
    fs.rmSync(join(folder, 'b'));
    fs.utimesSync(folder, new Date(), new Date());
  });
  vi.setSystemTime(hourOn + 60_000);
  expect([await remember(), await remember()]).toEqual([6, 6]);
});

test('a scope stores only its cases, and still knows the track of each other case', async () => {
  const { folder, first } = await indexedCup();
  const store = storeOf(scratchFolder());
  const read = async () => (await readFolder(folder, store, scopeOfCases({ tracks: ['repair'] }))).roster;
  const unreadCases = [{ id: 'case-2', track: 'build' }];
  expect(await read()).toMatchObject({ cases: [first.roster.cases[0]], unreadCases, entries: [] });
  expect(store.blobs.has(first.roster.cases[1].source.manifest)).toBe(false);
  writeFiles(folder, { 'cases/case-2/case.yaml': 'track: repair\nrun: [\n' });
  expect(await read()).toMatchObject({ brokenCases: [{ id: 'case-2' }], unreadCases: [] });
});

test('intake passes over old versions, and says of a new one what the list of all versions says', async () => {
  const folder = scratchFolder();
  await writeJudgedCompetition(folder, { teams: 1, cases: 1 });
  const competition = openCompetition(folder);
  const add = async (day: number, text = `patch ${day}\n`, more = {}) => {
    const path = scratchFolder({ 'patches/case-1/1.diff': text, ...more });
    const { warnings, ...row } = await addVersion(competition, {
      team: 'a',
      path,
      received: `2020-01-0${day}T00:00:00Z`,
    });
    expect(await listVersions(competition)).toContainEqual(row);
    return row;
  };
  const first = await add(1, 'first\n', { 'entry.yaml': 'name: Ants\n' });
  for (const day of [2, 4]) await add(day);
  expect((await add(3)).status).toBe('valid');

  const remember = vi.spyOn(FolderIndex.prototype, 'remember');
  await addVersion(competition, { team: 'A', path: join(folder, 'entries/team-1'), received: '2020-01-05T00:00:00Z' });
  expect(new Set(remember.mock.calls.map(([{ paths }]) => paths[0].at(-1)))).toEqual(new Set(['3', '5']));

  // The last version is damaged, so the one before it is the same thing sent twice.
  fs.rmSync(join(folder, 'submissions/a/5/patches'), { recursive: true });
  expect((await add(6, 'patch 4\n')).received).toContain('01-04');
  await selectVersion(competition, { team: 'a', version: first.version, who: 'Organizer' });
  expect((await add(7)).status).toBe('valid');
  expect((await competition.reading()).folder.versions.at(-1).entry.settings.name).toBe('Ants');
});
