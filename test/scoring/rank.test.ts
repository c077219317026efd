import { describe, expect, test } from 'vitest';
import { describeTie } from '../../src-main/export/wording.ts';
import type { Usage } from '../../src-main/model/facts/usage.ts';
import type { Snapshot } from '../../src-main/model/results/snapshot.ts';
import { compareRankings, withDecisions } from '../../src-main/scoring/preview.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { headToHead } from '../../src-main/scoring/report/head-to-head.ts';
import { reportSnapshot } from '../../src-main/scoring/report/report.ts';
import { patchOf, snapshotOf, type Play } from '../support/competitions/snapshots.ts';

const BUILD = { scoring: 'build-success-rate' };
const trackOf = (snapshot: Snapshot) => rankSnapshot(snapshot).tracks[0]!;
const places = (snapshot: Snapshot) =>
  trackOf(snapshot)
    .rows.map(({ rank, team }) => `${rank} ${team}`)
    .join(', ');
const repeat = (play: Play, count: number) => Array<Play>(count).fill(play);

describe('the denominator', () => {
  const plays: Record<string, Play[]> = {
    mixed: ['passes', 'build-fails', 'agent-failure', 'organizer-fault'],
    unlucky: repeat('organizer-fault', 4),
    zero: repeat('no-fix', 4),
  };

  test('holds a crash but not an organizer fault, and 0 of 0 is no score', () => {
    expect(trackOf(snapshotOf(BUILD, plays))).toMatchObject({
      provisional: true,
      rows: [
        { team: 'mixed', fraction: '1/3', score: 1 / 3 },
        { team: 'zero', score: 0 },
        { team: 'unlucky', score: null, rank: null },
      ],
    });
  });

  test.each([
    [{ 'agent-failure': 'exclude' }, '1/2'],
    [{ 'organizer-fault': 'count' }, '1/4'],
  ])('follows %j', (denominator, fraction) => {
    expect(trackOf(snapshotOf({ ...BUILD, denominator }, plays)).rows[0]!.fraction).toBe(fraction);
  });

  test('loses a voided case for every team, unless a disqualified team voided it', () => {
    const track = { ...BUILD, denominator: { 'agent-failure': 'void-case' } };
    const snapshot = snapshotOf(track, { a: ['passes', 'no-fix'], b: ['no-fix', 'agent-failure'] });
    expect(trackOf(snapshot)).toMatchObject({
      cases: 1,
      void_cases: [{ case: 'c2' }],
      rows: [{ score: 1 }, { score: 0 }],
    });
    const without = trackOf(withDecisions(snapshot, [{ kind: 'disqualify', team: 'b' }]));
    expect(without).toMatchObject({ disqualified: [{ team: 'b' }], rows: [{ score: 0.5 }] });
  });
});

test('says why it is provisional, until those cases are void', () => {
  const row: Play[] = [null, 'cancelled', { patches: ['passes'], stale: true }, null, null, 'passes'];
  const snapshot = snapshotOf(BUILD, { a: row }, [
    {},
    {},
    {},
    { version: null, track: null },
    { passesAsItStands: true },
  ]);
  const caveats = trackOf(snapshot).caveats.map((caveat) => `${caveat.code} ${caveat.case}`);
  expect(caveats).toEqual(['unjudged c1', 'cancelled c2', 'stale c3', 'broken-case c4']);
  const voided = withDecisions(
    snapshot,
    ['c1', 'c2', 'c3', 'c4'].map((id) => ({ kind: 'void-case', case: id })),
  );
  expect(trackOf(voided)).toMatchObject({ provisional: false, rows: [{ evaluated_cases: 1, unjudged_cases: 0 }] });
});

test('covers one set, and the hidden one once frozen', () => {
  const snapshot = snapshotOf(BUILD, { a: ['passes', 'no-fix'] }, [{}, { set: 'hidden' }]);
  expect(trackOf(snapshot).rows[0]!.score).toBe(1);
  expect(trackOf({ ...snapshot, frozen: true }).rows[0]!.score).toBe(0);
  expect(rankSnapshot({ ...snapshot, frozen: true }, { set: 'public' }).tracks[0]!.rows[0]!.score).toBe(1);
});

describe('ties', () => {
  const using = (usage: Partial<Usage>): Play => ({ patches: ['passes'], usage });

  test('are exact: 0.1 + 0.2 is 0.3', () => {
    const track = { scoring: 'patch-quality', points: { incorrect: 0.1, 'over-fitting': 0.2, 'high-quality': 0.3 } };
    const plays: Record<string, Play[]> = {
      a: ['public-fails', 'private-fails'],
      b: ['passes', 'no-fix'],
      c: ['no-fix', 'no-fix'],
    };
    expect(places(snapshotOf(track, plays))).toBe('1 a, 1 b, 3 c');
  });

  test('skip a criterion for all when one team lacks it, and round to the step', () => {
    const snapshot = snapshotOf(
      { ...BUILD, tie_break: ['tokens', 'cpu'] },
      {
        a: [using({ tokens: 1, cpuSeconds: 9 })],
        b: [using({ tokens: 2, cpuSeconds: 2.4 })],
        c: [using({ cpuSeconds: 1.5 })],
      },
    );
    expect(places(snapshot)).toBe('1 b, 1 c, 3 a');
    expect(trackOf(snapshot).rows[2]!.tie).toMatchObject({
      broken_by: 'cpu',
      shared: false,
      steps: [{ result: 'skipped' }, { value: 9 }],
    });
  });

  test('take the maximum of memory', () => {
    const peaks = (...sizes: number[]) => sizes.map((size) => using({ peakMemoryBytes: size * 2 ** 20 }));
    expect(places(snapshotOf({ ...BUILD, tie_break: 'memory' }, { a: peaks(1, 50), b: peaks(40, 40) }))).toBe(
      '1 b, 2 a',
    );
  });

  test('measure patches on the cases that all solved, unless told otherwise', () => {
    const sized = (lines: number): Play => ({ patches: [patchOf('passes', { lines })] });
    const plays: Record<string, Play[]> = { a: [sized(5), sized(1), 'no-fix'], b: [sized(4), 'no-fix', sized(90)] };
    expect(places(snapshotOf({ ...BUILD, tie_break: 'patch-size' }, plays))).toBe('1 b, 2 a');
    expect(places(snapshotOf({ ...BUILD, tie_break: 'patch-size', tie_counting: { cases: 'all' } }, plays))).toBe(
      '1 a, 2 b',
    );
  });

  test.each([
    [{}, '1 b, 2 a'],
    [{ compilerCache: true }, '1 a, 1 b'],
    [{ nativeCompilers: true }, '1 a, 1 b'],
  ])('use no build time that a cache or native compilers helped (%j)', (help, expected) => {
    const patch = patchOf('passes');
    patch.build = { ...patch.build!, seconds: 30, ...help };
    expect(
      places(snapshotOf({ ...BUILD, tie_break: 'build-time' }, { a: [{ patches: [patch] }], b: ['passes'] })),
    ).toBe(expected);
  });

  test.each([
    [1, undefined],
    [10, true],
  ])('say whether a build time that lost %i of 30 s was measured under contention', (lostSeconds, contended) => {
    const patch = patchOf('passes');
    patch.build = { ...patch.build!, seconds: 30, lostSeconds };
    const snapshot = snapshotOf({ ...BUILD, tie_break: 'build-time' }, { a: [{ patches: [patch] }], b: ['passes'] });
    expect(trackOf(snapshot).rows.map(({ tie }) => tie.steps[0].contended)).toEqual([contended, contended]);
  });

  test.each([
    [{}, 'by memory'],
    [{ agent_sandbox: 'writable' }, 'by memory, file cache included'],
  ])('say whether the memory of a track with %j includes the cache of written files', (track, words) => {
    const plays = { a: [using({ peakMemoryBytes: 1 << 28 })], b: [using({ peakMemoryBytes: 1 << 29 })] };
    expect(describeTie(trackOf(snapshotOf({ ...BUILD, ...track, tie_break: 'memory' }, plays)).rows[0])).toBe(words);
  });
});

test('a preview lists what moves, and nothing else', () => {
  const before = snapshotOf(BUILD, { a: ['passes', 'passes', null], b: ['passes', 'passes', 'no-fix'] });
  expect(compareRankings(before, before)).toMatchObject({ changed: false, results: [], tracks: [{ teams: [] }] });
  expect(compareRankings(before, withDecisions(before, [{ kind: 'void-case', case: 'c3' }]))).toMatchObject({
    changed: true,
    provisional: { before: true, after: false },
    tracks: [{ teams: [{ team: 'b', before: { rank: 2, fraction: '2/3' }, after: { rank: 1, score: 1 } }] }],
    results: [{ team: 'b', case: 'c3', points: { before: 0, after: null } }],
  });
});

describe('how sure it is', () => {
  const solving = (count: number) => [...repeat('passes', count), ...repeat('no-fix', 100 - count)];
  const plays = { a: solving(60), b: solving(50), c: solving(50).reverse(), d: solving(0) };

  test("gives Wilson's interval, and pairs the cases when it resamples", () => {
    const { rows } = reportSnapshot(snapshotOf(BUILD, plays)).tracks[0]!;
    expect(rows[1]!.interval).toEqual([expect.closeTo(0.4038, 4), expect.closeTo(0.5962, 4)]);
    expect(rows[3]!.interval).toEqual([0, expect.closeTo(0.037, 4)]);
    // The intervals of a and b overlap, but a solved all that b did, so b never leads.
    expect(rows.map((row) => row.rank_range)).toEqual([
      [1, 2],
      [2, 3],
      [1, 3],
      [4, 4],
    ]);
  });

  test('bootstraps a sum of points to about two standard errors', () => {
    const [low, high] = reportSnapshot(snapshotOf({ scoring: 'patch-quality' }, { b: plays.b })).tracks[0]!.rows[0]!
      .interval!;
    expect(Math.abs(low - 160)).toBeLessThanOrEqual(8);
    expect(Math.abs(high - 240)).toBeLessThanOrEqual(8);
  });

  test('compares two teams case by case', () => {
    const duel = headToHead(snapshotOf(BUILD, plays), { track: 'main', a: 'a', b: 'b' });
    expect(duel).toMatchObject({ a_wins: 10, b_wins: 0, draws: 90, p_value: expect.closeTo(2 / 1024, 9) });
  });

  test('breaks the score down', () => {
    const snapshot = snapshotOf(BUILD, { a: ['passes', 'no-fix', 'passes'] }, [
      { arch: 'aarch64', tags: ['rpm'] },
      { tags: ['rpm'] },
    ]);
    const breakdowns = reportSnapshot(snapshot).tracks[0]!.breakdowns.map(({ value, rows }) => [value, rows[0]!.score]);
    expect(breakdowns).toEqual([
      ['aarch64', 1],
      ['x86_64', 0.5],
      ['rpm', 0.5],
    ]);
  });
});
