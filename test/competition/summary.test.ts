import fc from 'fast-check';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { idInPlace } from '../../src-main/api/session/open-logs.ts';
import { Competition } from '../../src-main/competition/competition.ts';
import {
  filterResults,
  RESULT_STATUSES,
  type ResultFilter,
} from '../../src-main/competition/results/filter-results.ts';
import { densePage } from '../../src-main/competition/results/dense-page.ts';
import { listResults, type ResultRow } from '../../src-main/competition/results/list-results.ts';
import { matrixPart } from '../../src-main/competition/results/matrix.ts';
import { SummaryCache } from '../../src-main/competition/summary/summary-cache.ts';
import { summarize } from '../../src-main/competition/summary/summary.ts';
import { packError, unpackError } from '../../src-main/competition/summary/thread-errors.ts';
import { InputError } from '../../src-main/lib/index.ts';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { reportSnapshot } from '../../src-main/scoring/report/report.ts';
import { openCompetition } from '../support/competitions/competitions.ts';
import { storeResult, writeJudgedCompetition } from '../support/competitions/judged-competition.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';
import { serveFolder } from '../support/served.ts';

const SIGNED = { who: 'Organizer', why: 'A test.' };
const LARGE_LOG = 'cc -c a.c\n'.repeat(2 << 20);

async function judgedFolder() {
  const folder = scratchFolder();
  await writeJudgedCompetition(folder, { teams: 4, cases: 14 });
  return folder;
}

async function fromScratch(folder: string) {
  const competition = Competition.open(folder);
  try {
    const snapshot = await competition.snapshot();
    return { report: reportSnapshot(snapshot), rows: listResults(snapshot, await competition.verdicts(snapshot)) };
  } finally {
    await competition.close();
  }
}

async function serve(folder: string) {
  const served = await serveFolder(folder, scratchFolder());
  onTestFinished(async () => void (await served.stop()));
  return served;
}

test('what the built console shows as current equals a computation from scratch, after every kind of change', async () => {
  const folder = await judgedFolder();
  const other = openCompetition(folder);
  const { ask, checked } = await serve(folder);
  const edit = async (files: Record<string, string>) => {
    writeFiles(folder, files);
    await ask('session/refresh', 'POST');
  };
  const changes = [
    () => undefined,
    async () => storeResult(other.store, (await other.reading()).pairs[0], 'no-fix'),
    () => other.decide([{ kind: 'void-case', case: 'case-2' }], SIGNED),
    () => other.decide([{ kind: 'disqualify', team: 'team-3' }], SIGNED),
    () => edit({ 'entries/team-1/patches/case-3/1.diff': 'another patch\n' }),
    () => edit({ 'entries/<b>é/patches/case-4/1.diff': 'a late team\n' }),
    () => edit({ 'cases/case-5/case.yaml': 'track: [\n' }),
  ];
  const seen = new Set();
  for (const change of changes) {
    await change();
    const shown = {
      report: (await checked('ranking/report')).report,
      rows: (await checked('results/list?from=0&to=99')).rows,
    };
    expect(shown).toEqual(await fromScratch(folder));
    const [{ attempt, outcome, points, stale }] = shown.rows.filter(
      (row) => row.team === 'team-1' && row.case === 'case-3',
    );
    expect((await ask(`attempts/${attempt}`)).verdict).toMatchObject({ outcome, points, stale });
    expect((await ask('results/list?team=team-1&case=case-3&from=0&to=9')).usage).toEqual({
      [attempt]: other.store.attempts.byId(attempt).facts.usage,
    });
    const solved = shown.rows.filter(
      (row) => row.solved && row.points !== null && !row.stale && !row.disqualified,
    ).length;
    expect((await ask('cases/list')).reduce((sum, row) => sum + row.solved, 0)).toBe(solved);
    seen.add(JSON.stringify(shown));
  }
  expect(seen.size).toBe(changes.length);

  await edit({ 'competition.yaml': 'name: [\n' });
  await expect
    .poll(() => ask('overview/summary'), { timeout: 60_000 })
    .toMatchObject({ problem: { file: expect.stringContaining('competition.yaml') } });
});

test('what was last shown is shown at opening, marked until it has been checked, and is safe to lose', async () => {
  const folder = await judgedFolder();
  const open = async () => {
    const summaryCache = new SummaryCache(folder, () => undefined, {});
    const [first, exact] = [await summaryCache.latest(), await summaryCache.exactSummary()];
    const { checking } = await summaryCache.latest();
    await summaryCache.close();
    expect([checking, exact.reports.public]).toEqual([false, (await fromScratch(folder)).report]);
    return [first.checking, first.summary.results.teams.length];
  };
  expect(await open()).toEqual([false, 4]);
  rmSync(join(folder, 'entries/team-2'), { recursive: true });
  expect(await open()).toEqual([true, 4]);
  const kept = join(folder, '.patchcourt/summary.cache');
  writeFileSync(kept, readFileSync(kept).subarray(0, 2000));
  expect(await open()).toEqual([false, 3]);
});

function plainlyMatches(row: ResultRow, { status, text = '', ...exact }: ResultFilter) {
  const flags = { solved: row.solved, stale: row.stale, void: row.void, pending: row.outcome === null && !row.void };
  return (
    Object.entries(exact).every(([key, value]) => row[key] === value) &&
    (status === undefined || flags[status] || [row.outcome, ...row.labels].some((word) => word === status)) &&
    [row.team, row.case, row.failure?.reason ?? ''].some((field) => field.includes(text.toLowerCase()))
  );
}

test('a filter over the packed table finds what a plain one finds over the rows', async () => {
  const folder = await judgedFolder();
  writeFiles(folder, {
    'entries/é/patches/case-4/1.diff': 'one track\n',
    'entries/team-1/patches/case-3/1.diff': 'stale\n',
  });
  const competition = openCompetition(folder);
  competition.decide([{ kind: 'void-case', case: 'case-2' }], SIGNED);
  const [summary, { rows }] = [await summarize(competition), await fromScratch(folder)];
  const { results } = summary;
  const parts = {
    track: ['build', 'repair'],
    team: ['team-1', 'é', 'nobody'],
    case: ['case-2', 'case-3'],
    set: ['public', 'hidden'],
    audit: ['pass', 'review', 'reject'],
    status: RESULT_STATUSES,
    text: ['', '1', 'M-2', 'crash', 'apply'],
  };
  const part = fc.oneof(
    ...Object.entries(parts).map(([key, values]) => fc.tuple(fc.constant(key), fc.constantFrom(...values))),
  );
  const filters = fc.array(part, { maxLength: 3 }).map((entries): ResultFilter => Object.fromEntries(entries));
  const agrees = fc.property(filters, fc.nat(12), fc.nat(70), (filter, from, to) => {
    const [found, wanted] = [filterResults(results, filter), rows.filter((row) => plainlyMatches(row, filter))];
    expect([found.count, found.slice(from, to)]).toEqual([wanted.length, wanted.slice(from, to)]);
    expect(found.among(found.cases, found.teams)).toEqual(wanted);
    expect(new Set(found.teams.map((at) => results.teams[at]))).toEqual(new Set(wanted.map(({ team }) => team)));
    expect(found.cases.map((at) => results.cases[at].id)).toEqual([...new Set(wanted.map((row) => row.case))]);

    const { cases, teams, cells, states } = matrixPart(summary, found, { top: from, bottom: to, left: 1, right: 4 });
    expect([cases.count, teams.count]).toEqual([found.cases.length, found.teams.length]);
    const plainCell = (id: string, team: string) => {
      const row = wanted.find((each) => each.case === id && each.team === team);
      return row ? [row.outcome, row.labels, row.audit, row.stale, row.void, row.failure?.message] : null;
    };
    const unpack = ([key, message]: [number, string?]) => {
      const { outcome, labels, audit, stale, void: isVoid } = states[key];
      return [outcome, labels, audit, stale, isVoid, message];
    };
    expect(cells.map((row) => row.map((cell) => cell && unpack(cell)))).toEqual(
      cases.items.map(({ id }) => teams.items.map((team) => plainCell(id, team))),
    );
  });
  fc.assert(agrees, { seed: 1, numRuns: 300 });
});

test('the dense view sorts cases by their solvers, whatever the filter hides, and an incorrect row has a reason', async () => {
  const folder = await judgedFolder();
  const solved = (await fromScratch(folder)).rows.find(
    (row) => row.solved && row.track === 'repair' && row.team !== 'team-3',
  );
  writeFiles(folder, { [`entries/${solved.team}/patches/${solved.case}/1.diff`]: 'stale\n' });
  const competition = openCompetition(folder);
  competition.decide([{ kind: 'disqualify', team: 'team-3' }], SIGNED);
  const [summary, { rows }] = [await summarize(competition), await fromScratch(folder)];
  const found = filterResults(summary.results, { track: 'repair', team: 'team-1' });
  const solversOf = ({ id }) =>
    rows.filter((row) => row.case === id && row.solved && !row.stale && !row.disqualified).length;
  const page = (order, from: number) => densePage(summary, found, { order, from, count: 5 });
  const counts = (order) => [0, 5].flatMap((from) => page(order, from).part.cases.items.map(solversOf));
  expect(counts('least-solved')).not.toEqual(counts('name'));
  expect(counts('least-solved')).toEqual(counts('name').sort());
  expect(counts('most-solved')).toEqual(counts('name').sort().reverse());
  const { part, solvers } = densePage(summary, found, { order: 'most-solved', from: 0, count: 10 });
  expect(solvers).toEqual(part.cases.items.map((item) => ({ solved: solversOf(item), teams: 3 })));
  expect(page('name', 100)).toEqual(page('name', 5));

  const incorrect = filterResults(summary.results, { status: 'incorrect' }).slice(0, 100);
  expect(incorrect.length).toBeGreaterThan(0);
  for (const { patchFailure } of incorrect) expect(patchFailure.message).toMatch(/^The patch .*fails/);
});

test('a large failure log is listed until it is stored, and can be read where it lies', async () => {
  const folder = await judgedFolder();
  const path = join(folder, 'cases/case-1/failure.log');
  writeFileSync(path, LARGE_LOG);
  const summaryCache = new SummaryCache(folder, () => undefined, {});
  onTestFinished(() => summaryCache.close());
  expect(summaryCache.logsBeingStored()).toEqual([{ case: 'case-1', path }]);
  expect((await summaryCache.heading()).name).toBe('Test Cup');
  const { cases } = await summaryCache.competition.roster();
  expect([cases[0].failureLog.blob, summaryCache.logsBeingStored()]).toEqual([hashBytes(LARGE_LOG), []]);

  const { ask } = await serve(folder);
  const rowsOf = async (log: string) => (await ask(`logs/${log}/rows?from=0&count=3`)).rows;
  expect(await rowsOf(idInPlace('case-1'))).toEqual(await rowsOf(hashBytes(LARGE_LOG)));
  expect(await rowsOf(idInPlace('case-1'))).toHaveLength(3);
});

test("a refusal keeps its place and its form's field on the way from the worker", () => {
  const refusal = new InputError('It is wrong.', 'Mend it.', { file: 'competition.yaml', line: 3, field: 'match' });
  const arrived = unpackError(structuredClone(packError(refusal)));
  expect(arrived).toBeInstanceOf(InputError);
  expect(arrived).toMatchObject({ problem: refusal.problem, field: 'match' });
});
