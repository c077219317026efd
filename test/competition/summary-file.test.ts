import fs from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { Competition } from '../../src-main/competition/competition.ts';
import { readFolderWithoutLargeLogs } from '../../src-main/competition/summary/preliminary-reading.ts';
import { SummaryCache } from '../../src-main/competition/summary/summary-cache.ts';
import { inputsAreUnchanged, loadSummary } from '../../src-main/competition/summary/summary-file.ts';
import { InProcessSummaryWorker } from '../../src-main/competition/summary/summary-worker.ts';
import { sealCase } from '../../src-main/folder/cases/seal.ts';
import { isUnchanged, statOf, recordAccesses } from '../../src-main/folder/files/access-record.ts';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { backUp } from '../../src-main/store/backup/back-up.ts';
import { restore } from '../../src-main/store/backup/restore.ts';
import { addVersion } from '../../src-main/workflows/entries/intake.ts';
import { storeResult, writeJudgedCompetition } from '../support/competitions/judged-competition.ts';
import { scratchBlobs, scratchFolder, writeFiles } from '../support/files/scratch.ts';

const PATCH = 'entries/team-1/patches/case-1/1.diff';
const SIGNED = { who: 'Organizer', why: 'A test.' };

// An hour on, every file has settled, so that a change is found by its stamp and not by being recent.
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 }));
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function inCompetition<Result>(folder: string, work: (competition: Competition) => Result) {
  const competition = Competition.open(folder);
  try {
    return await work(competition);
  } finally {
    await competition.close();
  }
}

async function shownOnce() {
  const folder = scratchFolder();
  await writeJudgedCompetition(folder, { teams: 2, cases: 3 });
  const summaryCache = new SummaryCache(folder, () => undefined);
  await summaryCache.exactSummary();
  await summaryCache.close();
  return folder;
}

function isConfirmed(folder: string) {
  return inCompetition(folder, ({ store }) => {
    const grounds = loadSummary(store)?.grounds;
    return grounds ? inputsAreUnchanged(store, grounds, () => true) : false;
  });
}

function editKeepingSizeAndTime(path: string) {
  const { atime, mtime } = fs.statSync(path);
  fs.writeFileSync(path, fs.readFileSync(path).reverse());
  fs.utimesSync(path, atime, mtime);
}

const CHANGES: Record<string, (folder: string) => unknown> = {
  'an edit that keeps the size and the time': (folder) => editKeepingSizeAndTime(join(folder, PATCH)),
  'another patch': (folder) => writeFiles(folder, { 'entries/team-1/patches/case-1/2.diff': 'more\n' }),
  'another team': (folder) => fs.mkdirSync(join(folder, 'entries/team-3')),
  'a first submission': (folder) => fs.mkdirSync(join(folder, 'submissions/team-1/1'), { recursive: true }),
  'a removal': (folder) => fs.rmSync(join(folder, PATCH)),
  'a renamed patch': (folder) => fs.renameSync(join(folder, PATCH), join(folder, PATCH.replace('1.diff', '2.diff'))),
  'teams that swap names': (folder) => {
    for (const [from, to] of ['13', '21', '32'])
      fs.renameSync(join(folder, `entries/team-${from}`), join(folder, `entries/team-${to}`));
  },
  'a link in place of a folder': (folder) => {
    const [path, moved] = [join(folder, PATCH, '..'), join(scratchFolder(), 'moved')];
    fs.renameSync(path, moved);
    fs.symlinkSync(moved, path);
  },
  'a decision': (folder) =>
    inCompetition(folder, (competition) => competition.decide([{ kind: 'void-case', case: 'case-2' }], SIGNED)),
  'a result': (folder) =>
    inCompetition(folder, async (competition) =>
      storeResult(competition.store, (await competition.reading()).pairs[0], 'no-fix'),
    ),
  'a repeat that does not count': (folder) =>
    inCompetition(folder, ({ store }) => store.attempts.add(store.attempts.byId(1), { counts: false })),
  'another choice of attempt': (folder) =>
    inCompetition(folder, ({ store }) => store.attempts.select({ ...store.attempts.byId(1), id: 2 })),
  'a calibration': (folder) => inCompetition(folder, ({ store }) => store.calibrations.keep('key', {} as never)),
  'the database of another history': (folder) =>
    inCompetition(folder, ({ store }) =>
      store.connection.run("UPDATE attempts SET finished_at = '2001-01-01T00:00:00Z'"),
    ),
  'a restore': async (folder) => {
    const file = join(scratchFolder(), 'cup.tar.gz');
    await backUp(folder, file);
    await restore(file, folder);
  },
  'another version': (folder) => {
    const file = join(folder, '.patchcourt/summary.cache');
    const content = serialize({ ...deserialize(fs.readFileSync(file)), version: '0.9.0' });
    fs.writeFileSync(file, Buffer.concat([content, Buffer.from(hashBytes(content))]));
  },
  'a cut list of accesses': (folder) => fs.truncateSync(join(folder, '.patchcourt/looks.cache'), 500),
  'accesses that became more zeros than an array holds': (folder) => {
    for (const bytes of [0, 200e6]) fs.truncateSync(join(folder, '.patchcourt/looks.cache'), bytes);
  },
};

test.each(Object.keys(CHANGES))('the saved summary is confirmed, but not after %s', async (name) => {
  const folder = await shownOnce();
  expect(await isConfirmed(folder)).toBe(true);
  await CHANGES[name](folder);
  expect(await isConfirmed(folder)).toBe(false);
});

test('a saved summary with any byte changed is not confirmed, and one with a wrong figure is not shown', async () => {
  const folder = await shownOnce();
  const file = join(folder, '.patchcourt/summary.cache');
  const sound = fs.readFileSync(file);
  await inCompetition(folder, ({ store }) => {
    const loadWithFlippedBit = (at: number) => {
      fs.writeFileSync(file, Buffer.from(sound).fill(sound[at] ^ 1, at, at + 1));
      return loadSummary(store);
    };
    expect(loadWithFlippedBit(sound.indexOf('team-1') + 5)).toBeNull();
    const places = [...sound.keys()].filter((at) => at % 7 === 0);
    expect(places.filter((at) => loadWithFlippedBit(at)?.grounds)).toEqual([]);
  });
});

test('version 1.0.0 reads the saved summary, and its own is shown but never confirmed', async () => {
  const folder = await shownOnce();
  const file = join(folder, '.patchcourt/summary.cache');
  const { version, summary } = deserialize(fs.readFileSync(file));
  expect(summary.results.teams).toEqual(['team-1', 'team-2']);
  fs.writeFileSync(file, serialize({ version, summary }));
  expect(await inCompetition(folder, ({ store }) => loadSummary(store))).toEqual({ summary });
});

test("a copy of a folder is not confirmed by the original's files", async () => {
  const [folder, copy] = [await shownOnce(), scratchFolder()];
  fs.cpSync(folder, copy, { recursive: true });
  expect([await isConfirmed(folder), await isConfirmed(copy)]).toEqual([true, false]);
});

test('a summary is saved without its inputs if a file had only just changed, or the store changed while it was made', async () => {
  const folder = await shownOnce();
  const summaryWorker = new InProcessSummaryWorker(folder);
  onTestFinished(() => summaryWorker.close());
  const inputsNow = () => inCompetition(folder, ({ store }) => loadSummary(store).grounds);
  await summaryWorker.readWithoutLargeLogs(1);
  await inCompetition(folder, (competition) => {
    const made = summaryWorker.summarize();
    competition.decide([{ kind: 'void-case', case: 'case-2' }], SIGNED);
    return made;
  });
  expect(await inputsNow()).toBeNull();
  await summaryWorker.summarize();
  expect(await inputsNow()).not.toBeNull();

  vi.setSystemTime(fs.statSync(join(folder, PATCH)).ctimeMs);
  await summaryWorker.readWithoutLargeLogs(2);
  await summaryWorker.summarize();
  expect(await inputsNow()).toBeNull();
});

test('a file that changes between two stats leaves no access record', async () => {
  const path = join(scratchFolder({ a: 'one' }), 'a');
  const read = async () => [statOf(path), fs.appendFileSync(path, 'two'), statOf(path)];
  expect((await recordAccesses(read))[1]).toBeNull();
});

test('a reading with too many accesses leaves no access record', async () => {
  const folder = scratchFolder({ a: '', b: '' });
  const read = async () => ['a', 'b', 'a'].map((name) => statOf(join(folder, name))).length;
  expect((await recordAccesses(read, 2))[1].accesses).toHaveLength(2);
  expect(await recordAccesses(read, 1)).toEqual([3, null]);
});

test('every file of every kind of case and entry is in the access record, also behind a link', async () => {
  const [folder, outside] = [scratchFolder(), scratchFolder({ 'failure.log': 'cc\n', 'source/main.c': 'int a;\n' })];
  await writeJudgedCompetition(folder, { teams: 1, cases: 2 });
  writeFiles(folder, {
    'usage.yaml': 'usage: []\n',
    'cases/case-1/failure.log': 'cc\n',
    'cases/case-1/reference.diff': 'a patch\n',
    'cases/case-1/tests/private/data/table': '1\n',
    'entries/robot/entry.yaml': 'name: Robot\n',
    'entries/robot/agent/src/main.py': 'pass\n',
    'entries/zipped/agent-submission.zip': 'not a zip',
  });
  fs.rmSync(join(folder, 'cases/case-2/source'), { recursive: true });
  for (const name of ['source', 'failure.log']) fs.symlinkSync(join(outside, name), join(folder, 'cases/case-2', name));
  await sealCase(folder, 'case-1');
  await inCompetition(folder, (competition) =>
    addVersion(competition, { team: 'late', path: join(folder, 'entries/team-1') }),
  );

  const blobs = scratchBlobs();
  const files = [folder, outside]
    .flatMap((root) => fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => join(root, path)))
    .filter((path) => !path.includes('.patchcourt') && fs.lstatSync(path).isFile());
  expect(files.length).toBeGreaterThan(20);
  for (const file of files) {
    const [, accessRecord] = await recordAccesses(() => readFolderWithoutLargeLogs(folder, blobs));
    const before = await isUnchanged(accessRecord, () => true);
    fs.appendFileSync(file, '\n');
    expect([file, before, await isUnchanged(accessRecord, () => true)]).toEqual([file, true, false]);
  }
});

test('the console shows a confirmed summary as checked before the folder is read, and acts only on a new one', async () => {
  const folder = await shownOnce();
  const { readWithoutLargeLogs } = InProcessSummaryWorker.prototype;
  let letRead: () => void;
  const mayRead = new Promise<void>((resolve) => (letRead = resolve));
  vi.spyOn(InProcessSummaryWorker.prototype, 'readWithoutLargeLogs').mockImplementation(async function (
    this: InProcessSummaryWorker,
    reading,
  ) {
    await mayRead;
    return readWithoutLargeLogs.call(this, reading);
  });
  const onNewer = vi.fn();
  const summaryCache = new SummaryCache(folder, onNewer);
  onTestFinished(() => summaryCache.close());
  expect((await summaryCache.latest()).checking).toBe(true);
  await expect.poll(async () => (await summaryCache.latest()).checking, { timeout: 60_000 }).toBe(false);
  expect(onNewer).toHaveBeenCalled();

  fs.rmSync(join(folder, 'entries/team-2'), { recursive: true });
  const exact = summaryCache.exactSummary();
  letRead();
  expect((await exact).results.teams).toEqual(['team-1']);
  expect((await summaryCache.latest()).summary.results.teams).toEqual(['team-1']);
});
