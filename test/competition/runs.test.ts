import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { filterResults } from '../../src-main/competition/results/filter-results.ts';
import { summarize } from '../../src-main/competition/summary/summary.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { checkCases } from '../../src-main/workflows/cases/check-cases.ts';
import {
  competitionOf,
  DOUBLE,
  openCompetition,
  resultsOf,
  rulesFile,
  teamFiles,
  verdictsByTeam,
} from '../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';

const runner = 'host';
const RIGHT = DOUBLE.fix('echo $((n + n))');
const SQUARES = DOUBLE.fix('echo $((n * n))');
const patient = { timeout: 120_000 };

async function leaders(competition) {
  await competition.refresh();
  return rankSnapshot(await competition.snapshot(), {}).tracks[1].rows.map(({ team, score }) => [team, score]);
}

test('equal patches are built once, and a second run builds nothing', async () => {
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...teamFiles('double', { a: RIGHT, b: RIGHT, c: RIGHT, d: SQUARES }),
  });
  expect(await competition.runs.start({ runner, jobs: 4 })).toMatchObject({ builds: 2, reused: 2, judged: 4 });
  expect(await competition.runs.start({ runner })).toMatchObject({ builds: 0, reused: 4, judged: 0 });
  expect(await competition.runs.start({ runner, teams: ['a'], rerun: true })).toMatchObject({ builds: 1, reused: 0 });
  expect(competition.store.attempts.history('a', 'double')).toHaveLength(2);
});

test('a changed rule runs nothing, a changed patch runs itself and a changed test runs everyone', async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...teamFiles('double', { a: RIGHT, b: SQUARES }) });
  await competition.runs.start({ runner });
  writeFiles(competition.folder, rulesFile({}, { points: { 'over-fitting': 9 } }));
  expect(await leaders(competition)).toEqual([
    ['b', 9],
    ['a', 4],
  ]);
  expect(await competition.runs.start({ runner })).toMatchObject({ judged: 0 });

  writeFiles(competition.folder, { ...rulesFile(), ...teamFiles('double', { b: DOUBLE.fix('echo $((n + 1))') }) });
  await competition.refresh();
  expect((await competition.verdicts()).map(({ stale }) => stale)).toEqual([false, true]);
  expect(await competition.runs.start({ runner })).toMatchObject({ judged: 1, builds: 1 });

  writeFiles(competition.folder, { 'cases/double/tests/private/spelling.sh': "grep -F 'n * 2' double.sh\n" });
  await competition.runs.start({ runner });
  expect(await leaders(competition)).toEqual([
    ['a', -1],
    ['b', -2],
  ]);
});

test('a cancelled result is out of the score, and the next run judges it', async () => {
  const gate = join(scratchFolder(), 'gate');
  const waits = DOUBLE.fix(`: >${gate}.reached; until [ -e ${gate} ]; do sleep 0.1; done; echo $((n + n))`);
  const competition = competitionOf({
    ...DOUBLE.files('double', { limits: { test_seconds: 200 } }),
    ...teamFiles('double', { a: RIGHT, slow: waits }),
  });
  const run = competition.runs.start({ runner, jobs: 2 });
  await vi.waitUntil(() => existsSync(`${gate}.reached`), patient);
  await expect(openCompetition(competition.folder).runs.start({ runner })).rejects.toThrow(
    'Another Patchcourt is judging',
  );
  competition.runs.cancel({ teams: ['slow'] });
  expect(await run).toMatchObject({ judged: 1, cancelled: 1 });
  expect(await verdictsByTeam(competition)).toEqual({ a: 'high-quality', slow: 'cancelled cancelled' });
  writeFiles('/', { [gate]: '' });
  expect(await competition.runs.start({ runner })).toMatchObject({ judged: 1 });
  expect((await verdictsByTeam(competition)).slow).toBe('high-quality');
});

test('a sealed case that changes is an organizer fault until it is restored', async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...teamFiles('double', { a: RIGHT }) });
  expect(await checkCases(competition, { runner, seal: true, tries: 1 })).toMatchObject([{ ok: true, sealed: true }]);
  writeFiles(competition.folder, { 'cases/double/source/extra': '' });
  await competition.runs.start({ runner });
  expect(await resultsOf(competition)).toMatchObject([{ outcome: 'organizer-fault', reason: 'checksum-mismatch' }]);
  rmSync(join(competition.folder, 'cases/double/source/extra'));
  await competition.runs.start({ runner });
  expect(await verdictsByTeam(competition)).toEqual({ a: 'high-quality' });
});

test("a team's results come back with its folder", async () => {
  const entry = teamFiles('double', { a: RIGHT });
  const competition = competitionOf({ ...DOUBLE.files(), ...entry });
  await competition.runs.start({ runner });
  rmSync(join(competition.folder, 'entries/a'), { recursive: true });
  expect(await leaders(competition)).toEqual([]);
  writeFiles(competition.folder, entry);
  expect(await leaders(competition)).toEqual([['a', 4]]);
});

test('a voided broken case and a disqualified broken entry need nobody', async () => {
  const competition = competitionOf({
    ...rulesFile({}, { rebuttal: 'none' }),
    ...DOUBLE.files(),
    ...DOUBLE.files('broken', { limits: 'many' }),
    ...teamFiles('double', { a: RIGHT, b: RIGHT }),
    'entries/b/entry.yaml': 'name: [\n',
  });
  const needs = async () => (await summarize(competition)).needs.map(({ code }) => code);
  expect((await competition.runs.start({ runner })).faults).toMatchObject([{ case: 'broken' }]);
  expect(await needs()).toEqual(expect.arrayContaining(['broken-case', 'broken-entry']));
  const decisions = [
    { kind: 'void-case', case: 'broken' },
    { kind: 'disqualify', team: 'b' },
  ];
  competition.decide(decisions, { who: 'Ada', why: 'Both are broken.' });
  expect([await needs(), (await competition.runs.start({ runner })).faults]).toEqual([[], []]);
});

test('Results marks the disqualified, passes no audit that did not happen, and has the rows of a breakdown', async () => {
  const competition = competitionOf({
    ...DOUBLE.files('tagged', { track: 'build', tags: ['shell'] }),
    ...DOUBLE.files('plain', { track: 'build' }),
    ...teamFiles('tagged', { fair: RIGHT, out: RIGHT, stale: RIGHT, unfit: RIGHT.replace('-echo $n', '-echo other') }),
  });
  await competition.runs.start({ runner });
  competition.decide([{ kind: 'disqualify', team: 'out' }], { who: 'Ada', why: 'It copied.' });
  writeFiles(competition.folder, teamFiles('tagged', { stale: SQUARES }));
  await competition.refresh();
  const { results, tallies, reports } = await summarize(competition);
  expect(filterResults(results, { tag: 'shell' }).slice(0, 9)).toMatchObject([
    { team: 'fair', outcome: 'success', audit: 'pass', disqualified: false },
    { team: 'out', outcome: 'success', disqualified: true },
    { team: 'stale', stale: true },
    { team: 'unfit', outcome: 'invalid-output', audit: null },
  ]);
  expect([tallies.case.get('tagged'), tallies.team.get('stale')]).toEqual([
    { solved: 1, counted: 2 },
    { solved: 0, counted: 1 },
  ]);
  const { breakdowns } = reports.public.tracks[0];
  const rowsBehind = ({ by, value }) =>
    filterResults(results, { team: 'fair', [by === 'tag' ? by : 'arch']: value }).count;
  expect([breakdowns.map(rowsBehind), breakdowns.map(({ cases }) => cases)]).toEqual([
    [2, 1],
    [2, 1],
  ]);
  expect(filterResults(results, { arch: 's390x' }).count).toBe(0);
});
