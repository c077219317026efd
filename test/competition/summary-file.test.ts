import fs from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Competition } from '../../src-main/competition/competition.ts';
import { SummaryCache } from '../../src-main/competition/summary/summary-cache.ts';
import { loadSummary } from '../../src-main/competition/summary/summary-file.ts';
import { InProcessSummaryWorker } from '../../src-main/competition/summary/summary-worker.ts';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { storeResult, writeJudgedCompetition } from '../support/competitions/judged-competition.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';

const SIGNED = { who: 'Organizer', why: 'A test.' };

afterEach(() => void vi.restoreAllMocks());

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
  const summaryCache = new SummaryCache(folder, () => undefined, {});
  await summaryCache.exactSummary();
  await summaryCache.close();
  return folder;
}

async function isConfirmed(folder: string) {
  const summaryWorker = new InProcessSummaryWorker(folder, {});
  await summaryWorker.read();
  const inputs = await summaryWorker.inputs().finally(() => summaryWorker.close());
  return inCompetition(folder, ({ store }) => loadSummary(store)?.inputs === inputs);
}

const CHANGES: Record<string, (folder: string) => unknown> = {
  'another patch': (folder) => writeFiles(folder, { 'entries/team-1/patches/case-1/2.diff': 'more\n' }),
  'another team': (folder) => fs.mkdirSync(join(folder, 'entries/team-3')),
  'a first submission': (folder) => fs.mkdirSync(join(folder, 'submissions/team-1/1'), { recursive: true }),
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
  'another version': (folder) => {
    const file = join(folder, '.patchcourt/summary.cache');
    const content = serialize({ ...deserialize(fs.readFileSync(file)), version: '0.9.0' });
    fs.writeFileSync(file, Buffer.concat([content, Buffer.from(hashBytes(content))]));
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
    expect(places.filter((at) => loadWithFlippedBit(at)?.inputs)).toEqual([]);
  });
});

test('a summary that version 1.0.0 saved is not shown', async () => {
  const folder = await shownOnce();
  const file = join(folder, '.patchcourt/summary.cache');
  const { summary } = deserialize(fs.readFileSync(file));
  expect(summary.results.teams).toEqual(['team-1', 'team-2']);
  fs.writeFileSync(file, serialize({ version: '1.0.0', summary }));
  expect(await inCompetition(folder, ({ store }) => loadSummary(store))).toBeNull();
});

test('a summary is saved without its inputs if the store changed while it was made', async () => {
  const folder = await shownOnce();
  const summaryWorker = new InProcessSummaryWorker(folder, {});
  onTestFinished(() => summaryWorker.close());
  const inputsNow = () => inCompetition(folder, ({ store }) => loadSummary(store).inputs);
  await summaryWorker.read();
  await inCompetition(folder, (competition) => {
    const made = summaryWorker.summarize();
    competition.decide([{ kind: 'void-case', case: 'case-2' }], SIGNED);
    return made;
  });
  expect(await inputsNow()).toBeNull();
  await summaryWorker.summarize();
  expect(await inputsNow()).not.toBeNull();
});

test('the console shows a confirmed summary as checked without making it again', async () => {
  const folder = await shownOnce();
  const [summarize, onNewer] = [vi.spyOn(InProcessSummaryWorker.prototype, 'summarize'), vi.fn()];
  const summaryCache = new SummaryCache(folder, onNewer, {});
  onTestFinished(() => summaryCache.close());
  expect((await summaryCache.latest()).checking).toBe(true);
  expect((await summaryCache.exactSummary()).results.teams).toEqual(['team-1', 'team-2']);
  expect([(await summaryCache.latest()).checking, summarize.mock.calls]).toEqual([false, []]);
  expect(onNewer).toHaveBeenCalled();

  fs.rmSync(join(folder, 'entries/team-2'), { recursive: true });
  await summaryCache.competition.refresh();
  expect((await summaryCache.exactSummary()).results.teams).toEqual(['team-1']);
});
