import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SCORINGS } from '../../src-main/model/scorings/table.ts';
import { TIE_BREAKS } from '../../src-main/model/vocabulary.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import type { RankingRow } from '../../src-main/scoring/ranking/ranking.ts';
import { reportSnapshot } from '../../src-main/scoring/report/report.ts';
import { ATTEMPT_FAILURES, PATCH_FATES, snapshotOf } from '../support/competitions/snapshots.ts';

const SEEDED = { seed: 7, numRuns: 150 };
const CASES = 3;

const figure = fc.option(fc.constantFrom(0.1, 0.2, 0.7, 1.5, 3), { freq: 8 });
const usage = fc.record({ responseSeconds: figure, cpuSeconds: figure, costUsd: figure, tokens: fc.option(fc.nat(2)) });
const fates = fc.array(fc.constantFrom(...PATCH_FATES), { maxLength: 3 });
const play = fc.record({
  patches: fates,
  usage,
  mishap: fc.oneof(fc.constant(undefined), fc.constantFrom(undefined, ...ATTEMPT_FAILURES)),
});
const row = fc.array(play, { minLength: CASES, maxLength: CASES });
const counting = fc.constantFrom('count', 'exclude', 'void-case');
const track = fc.record({
  scoring: fc.constantFrom(...SCORINGS),
  aggregate: fc.constantFrom('mean', 'sum', 'best', 'first'),
  tie_break: fc.shuffledSubarray([...TIE_BREAKS]),
  denominator: fc.record({ 'agent-failure': counting, cancelled: counting, 'no-fix': counting }),
});

test('the order of the input never matters', () => {
  const property = fc.property(track, fc.record({ a: row, b: row, c: row }), fc.gen(), (rules, plays, draw) => {
    const shuffle = <Item>(items: Item[]) => draw(fc.shuffledSubarray<Item>, items, { minLength: items.length });
    const snapshot = snapshotOf(rules, { ...plays });
    const shuffled = {
      ...snapshot,
      cases: shuffle(snapshot.cases),
      teams: shuffle(snapshot.teams),
      results: shuffle(snapshot.results),
    };
    expect(reportSnapshot(shuffled)).toEqual(reportSnapshot(snapshot));
  });
  fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test('a better verdict never lowers a score', () => {
  const step = fc.nat(PATCH_FATES.length - 1);
  const property = fc.property(track, row, fates, fates, step, step, (rules, others, before, after, one, another) => {
    const scoreWith = (at: number) => {
      const plays = { a: [...others, { patches: [...before, PATCH_FATES[at]!, ...after] }] };
      return rankSnapshot(snapshotOf(rules, plays)).tracks[0]!.rows[0]!.score!;
    };
    expect(scoreWith(Math.max(one, another))).toBeGreaterThanOrEqual(scoreWith(Math.min(one, another)));
  });
  fc.assert(property, SEEDED);
});

test('ties are transitive: one order of figures explains every pair', () => {
  const figures = ({ tie }: RankingRow) => tie!.steps.map(({ result, value }) => (result === 'skipped' ? 0 : value!));
  const property = fc.property(track, fc.array(usage, { minLength: 3, maxLength: 6 }), (rules, usages) => {
    const plays = Object.fromEntries(
      usages.map((used, at) => [`t${at}`, [{ patches: ['passes' as const], usage: used }]]),
    );
    const { rows } = rankSnapshot(snapshotOf(rules, plays)).tracks[0]!;
    const beats = (a: RankingRow, b: RankingRow) => {
      const at = figures(a).findIndex((value, step) => value !== figures(b)[step]);
      return at !== -1 && figures(a)[at]! < figures(b)[at]!;
    };
    for (const a of rows) {
      expect(a.rank).toBe(1 + rows.filter((b) => beats(b, a)).length);
      for (const b of rows) expect(beats(a, b)).toBe(a.rank < b.rank);
    }
  });
  fc.assert(property, SEEDED);
});
