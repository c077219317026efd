import { expect, test } from 'vitest';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { tieRounds } from '../../src-main/scoring/report/tie-rounds.ts';
import { withDecisions } from '../../src-main/scoring/preview.ts';
import { judgeSnapshot } from '../../src-main/scoring/verdicts/verdicts.ts';
import { describeProgress } from '../../src-renderer/app/session/progress-text.ts';
import { nameShortener } from '../../src-renderer/components/text/short-names.ts';
import { describeRound, describeTie } from '../../src-renderer/features/ranking/tie-words.ts';
import { describePoints, statusesOf, whyOf } from '../../src-renderer/features/run/verdict-words.ts';
import { patchOf, snapshotOf } from '../support/competitions/snapshots.ts';

const BUILD = { scoring: 'build-success-rate' };
const fix = (lines: number, rest = {}) => ({ patches: [patchOf('passes', { lines, ...rest })] });

function tieOf(tie_break: string[], plays) {
  const snapshot = snapshotOf({ ...BUILD, tie_break }, plays);
  const rounds = tieRounds(snapshot, { track: 'main', team: 'a' });
  const { tie } = rankSnapshot(snapshot).tracks[0].rows.find(({ team }) => team === 'a');
  return { rounds, words: [describeTie(tie), ...rounds.map((round) => describeRound(round, 'a'))] };
}

test('a tie leads to the cases and figures that decided it, which are not the totals', () => {
  const { rounds, words } = tieOf(['cpu', 'patch-size'], {
    a: [fix(3), fix(19), 'no-fix'],
    b: [fix(4), 'no-fix', fix(2)],
  });
  expect(words).toEqual([
    'By patch size, 3 lines on 1 case',
    'CPU time: skipped, since it was not measured for every tied team.',
    'Patch size: decided.',
  ]);
  expect(rounds[1].figures).toEqual([
    { team: 'a', value: 3, cases: [{ case: 'c1', value: 3 }] },
    { team: 'b', value: 4, cases: [{ case: 'c1', value: 4 }] },
  ]);
});

test.each([
  [
    'patch-size',
    { a: [fix(3), 'no-fix'], b: ['no-fix', fix(4)] },
    ['Shared: no solved case in common', 'Patch size: skipped, since the tied teams have no solved case in common.'],
  ],
  [
    'patch-size',
    { a: [fix(3)], b: [fix(3)], c: [fix(4)] },
    ['Shared after patch size, 3 lines on 1 case', 'Patch size: left this team tied with 1 other.'],
  ],
  ['patch-size', { a: [fix(3)], b: [fix(3)] }, ['Equal on patch size, 3 lines on 1 case', 'Patch size: all equal.']],
  [
    'build-time',
    { a: [fix(3)], b: [fix(3, { build: { ...patchOf('passes').build, compilerCache: true } })] },
    ['Shared', "Build time: skipped, since a compiler cache helped a tied team's build."],
  ],
])('teams that stay tied are told the true cause: %s, %#', (criterion, plays, words) => {
  expect(tieOf([criterion], plays).words).toEqual(words);
});

test("a replaced patch is not judged, and a disqualified team's success earns nothing", () => {
  const snapshot = snapshotOf(BUILD, {
    old: [{ patches: ['passes'], stale: true }],
    out: ['passes'],
    fair: ['passes'],
  });
  const [old, out, fair] = judgeSnapshot(withDecisions(snapshot, [{ kind: 'disqualify', team: 'out' }]));
  expect([old, fair].map((verdict) => statusesOf({ verdict, void: false }))).toEqual([['pending'], ['success']]);
  expect(whyOf(old)).toContain('changed since it was judged');
  expect([describePoints(out), whyOf(out), describePoints(fair)]).toEqual([
    'Not counted',
    'The team is disqualified.',
    '1 point',
  ]);
});

test('the status bar counts cancelled results apart', () => {
  expect(describeProgress({ done: 1, total: 2, cancelled: 3, secondsLeft: 5 })).toBe(
    'Judging: 1 of 2, 3 cancelled, about 10 s left',
  );
});

test('shortened names keep the words that tell them apart', () => {
  const names = {
    otter: 'otter',
    'university-of-somewhere-build-team': '…somewhere-build…',
    'university-of-somewhere-repair-lab': '…somewhere-repair…',
    'university-of-nowhere-repair-lab 1.diff': '…nowhere-repair…1…',
    'university-of-nowhere-repair-lab 2.diff': '…nowhere-repair…2…',
  };
  expect(Object.keys(names).map(nameShortener(Object.keys(names), 20))).toEqual(Object.values(names));
  const alone = 'University of Somewhere Repair Lab';
  expect(nameShortener([alone], 20)(alone)).toBe('University of…');
});
