import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { checkCases } from '../../src-main/court/check-cases.ts';
import { rankSnapshot } from '../../src-main/scoring/rank.ts';
import {
  courtOf,
  DOUBLE,
  openCourt,
  resultsOf,
  rulesFile,
  teamFiles,
  verdictsByTeam,
} from '../support/competitions.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const runner = 'host';
const RIGHT = DOUBLE.fix('echo $((n + n))');
const SQUARES = DOUBLE.fix('echo $((n * n))');
const patient = { timeout: 120_000 };

async function leaders(court) {
  await court.refresh();
  return rankSnapshot(await court.snapshot(), {}).tracks[1].rows.map(({ team, score }) => [team, score]);
}

test('equal patches are built once, and a second run builds nothing', async () => {
  const court = courtOf({ ...DOUBLE.files(), ...teamFiles('double', { a: RIGHT, b: RIGHT, c: RIGHT, d: SQUARES }) });
  expect(await court.runs.start({ runner, jobs: 4 })).toMatchObject({ builds: 2, reused: 2, judged: 4 });
  expect(await court.runs.start({ runner })).toMatchObject({ builds: 0, reused: 4, judged: 0 });
  expect(await court.runs.start({ runner, teams: ['a'], rerun: true })).toMatchObject({ builds: 1, reused: 0 });
  expect(court.store.attempts.history('a', 'double')).toHaveLength(2);
});

test('a changed rule runs nothing, a changed patch runs itself and a changed test runs everyone', async () => {
  const court = courtOf({ ...DOUBLE.files(), ...teamFiles('double', { a: RIGHT, b: SQUARES }) });
  await court.runs.start({ runner });
  writeFiles(court.folder, rulesFile({}, { points: { 'over-fitting': 9 } }));
  expect(await leaders(court)).toEqual([
    ['b', 9],
    ['a', 4],
  ]);
  expect(await court.runs.start({ runner })).toMatchObject({ judged: 0 });

  writeFiles(court.folder, { ...rulesFile(), ...teamFiles('double', { b: DOUBLE.fix('echo $((n + 1))') }) });
  await court.refresh();
  expect((await court.verdicts()).map(({ stale }) => stale)).toEqual([false, true]);
  expect(await court.runs.start({ runner })).toMatchObject({ judged: 1, builds: 1 });

  writeFiles(court.folder, { 'cases/double/tests/private/spelling.sh': "grep -F 'n * 2' double.sh\n" });
  await court.runs.start({ runner });
  expect(await leaders(court)).toEqual([
    ['a', -1],
    ['b', -2],
  ]);
});

test('a cancelled result is out of the score, and the next run judges it', async () => {
  const gate = join(scratchFolder(), 'gate');
  const waits = DOUBLE.fix(`: >${gate}.reached; until [ -e ${gate} ]; do sleep 0.1; done; echo $((n + n))`);
  const court = courtOf({
    ...DOUBLE.files('double', { limits: { test_seconds: 200 } }),
    ...teamFiles('double', { a: RIGHT, slow: waits }),
  });
  const run = court.runs.start({ runner, jobs: 2 });
  await vi.waitUntil(() => existsSync(`${gate}.reached`), patient);
  await expect(openCourt(court.folder).runs.start({ runner })).rejects.toThrow('Another Patchcourt is judging');
  court.runs.cancel({ teams: ['slow'] });
  expect(await run).toMatchObject({ judged: 1, cancelled: 1 });
  expect(await verdictsByTeam(court)).toEqual({ a: 'high-quality', slow: 'cancelled cancelled' });
  writeFiles('/', { [gate]: '' });
  expect(await court.runs.start({ runner })).toMatchObject({ judged: 1 });
  expect((await verdictsByTeam(court)).slow).toBe('high-quality');
});

test('a sealed case that changes is an organizer fault until it is restored', async () => {
  const court = courtOf({ ...DOUBLE.files(), ...teamFiles('double', { a: RIGHT }) });
  expect(await checkCases(court, { runner, seal: true, tries: 1 })).toMatchObject([{ ok: true, sealed: true }]);
  writeFiles(court.folder, { 'cases/double/source/extra': '' });
  await court.runs.start({ runner });
  expect(await resultsOf(court)).toMatchObject([{ outcome: 'organizer-fault', reason: 'checksum-mismatch' }]);
  rmSync(join(court.folder, 'cases/double/source/extra'));
  await court.runs.start({ runner });
  expect(await verdictsByTeam(court)).toEqual({ a: 'high-quality' });
});

test("a team's results come back with its folder", async () => {
  const entry = teamFiles('double', { a: RIGHT });
  const court = courtOf({ ...DOUBLE.files(), ...entry });
  await court.runs.start({ runner });
  rmSync(join(court.folder, 'entries/a'), { recursive: true });
  expect(await leaders(court)).toEqual([]);
  writeFiles(court.folder, entry);
  expect(await leaders(court)).toEqual([['a', 4]]);
});
