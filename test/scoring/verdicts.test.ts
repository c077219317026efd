import { describe, expect, test } from 'vitest';
import { hashValue } from '../../src-main/lib/hash.ts';
import type { Decision } from '../../src-main/model/journal/decisions.ts';
import type { Snapshot } from '../../src-main/model/results/snapshot.ts';
import { withDecisions } from '../../src-main/scoring/preview.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { resultJson } from '../../src-main/scoring/report/results-json.ts';
import { withChangedVerdicts } from '../../src-main/scoring/verdicts/changed-verdicts.ts';
import { judgeSnapshot } from '../../src-main/scoring/verdicts/verdicts.ts';
import { findingOf, PATCH_FATES, patchOf, resultOf, snapshotOf, type Play } from '../support/competitions/snapshots.ts';

const BUILD = { scoring: 'build-success-rate' };
const QUALITY = { scoring: 'patch-quality' };

const first = (snapshot: Snapshot) => judgeSnapshot(snapshot)[0]!;
const caveats = (snapshot: Snapshot) => rankSnapshot(snapshot).tracks[0]!.caveats.map(({ code }) => code);

test.each<[Play, string, string | null, number | null]>([
  ['passes', 'success', null, 1],
  ['refused', 'invalid-output', 'does-not-apply', 0],
  ['build-fails', 'build-failure', 'timeout', 0],
  ['public-fails', 'build-failure', 'wrong-output', 0],
  ['private-fails', 'build-failure', 'wrong-output', 0],
  ['no-fix', 'no-fix', 'no-fix', 0],
  [{ patches: ['passes'], mishap: 'agent-failure' }, 'agent-failure', 'crashed', 0],
  [{ patches: ['build-fails', 'passes'] }, 'build-failure', 'timeout', 0],
  [{ patches: [patchOf('passes', { build: null })] }, 'organizer-fault', 'not-run', null],
  ['cancelled', 'cancelled', 'crashed', null],
])('on a build track, %j is %s', (play, outcome, reason, points) => {
  const verdict = first(snapshotOf(BUILD, { a: [play] }));
  expect([verdict.outcome, verdict.failure?.reason ?? null, verdict.points]).toEqual([outcome, reason, points]);
  expect(verdict.patches.filter(({ label }) => label !== null)).toEqual([]);
});

describe('on a patch-quality track', () => {
  test('every patch gets a label, however the agent ended', () => {
    const snapshot = snapshotOf(QUALITY, { a: [{ patches: [...PATCH_FATES], mishap: 'agent-failure' }] });
    const row = resultJson(snapshot.results[0]!, first(snapshot));
    expect(row).toMatchObject({ outcome: 'judged', reason: null, points: -1.4, usage: { tokens: null } });
    expect(row.patches.map(({ label }) => label)).toEqual([
      'invalid',
      'invalid',
      'incorrect',
      'over-fitting',
      'high-quality',
    ]);
  });

  test.each([
    ['mean', 1],
    ['sum', 2],
    ['best', 4],
    ['first', -2],
  ])('the %s counts equal patches once', (aggregate, points) => {
    const twin = patchOf('passes', { duplicateOf: '2.diff', build: null });
    const verdict = first(
      snapshotOf({ ...QUALITY, aggregate }, { a: [{ patches: ['public-fails', 'passes', twin] }] }),
    );
    expect(verdict.points).toBe(points);
    expect(verdict.patches[2]).toMatchObject({ label: 'high-quality', counted: false });
  });

  test('a fault on any patch leaves the case without points', () => {
    const verdict = first(snapshotOf(QUALITY, { a: [{ patches: ['passes'], mishap: 'organizer-fault' }] }));
    expect(verdict).toMatchObject({
      outcome: 'organizer-fault',
      points: null,
      solved: false,
      patches: [{ label: null }],
    });
  });

  test('without the private tests there is no label and no score', () => {
    const patch = patchOf('passes');
    patch.suites.private = null;
    const snapshot = snapshotOf(QUALITY, { a: [{ patches: [patch] }, 'refused'] }, [{ privateTestsWithheld: true }]);
    expect(first(snapshot).patches[0]!.label).toBeNull();
    expect(rankSnapshot(snapshot).tracks[0]).toMatchObject({ provisional: true, rows: [{ score: null }] });
  });
});

describe('the audit', () => {
  const flagged = (severity: 'review' | 'reject', fate: 'passes' | 'build-fails' = 'passes') => ({
    a: [{ patches: [patchOf(fate, { findings: [findingOf('constructor', severity)] })] }],
  });
  const ruling = (ruling: 'clear' | 'uphold' | 'defer', change = patchOf('passes').applied!.change): Decision => ({
    kind: 'finding',
    case: 'c1',
    change,
    rule: 'constructor',
    ruling,
  });

  test.each<['review' | 'reject', Decision[], string, string[]]>([
    ['review', [], 'success', ['undecided-review']],
    ['review', [ruling('defer')], 'success', ['undecided-review']],
    ['review', [ruling('uphold')], 'invalid-output', []],
    ['review', [ruling('uphold'), ruling('clear')], 'success', []],
    ['reject', [], 'invalid-output', []],
    ['reject', [ruling('clear')], 'success', []],
    ['reject', [ruling('clear', hashValue('another patch'))], 'invalid-output', []],
  ])('a %s finding and its rulings (%#)', (severity, decisions, outcome, codes) => {
    const snapshot = withDecisions(snapshotOf(BUILD, flagged(severity)), decisions);
    expect(first(snapshot)).toMatchObject({ outcome, failure: outcome === 'success' ? null : { reason: 'bypass' } });
    expect(caveats(snapshot)).toEqual(codes);
  });

  test('an upheld finding stands when a rerun does not raise it again', () => {
    const rerun = (...decisions: Decision[]) => first(withDecisions(snapshotOf(BUILD, { a: ['passes'] }), decisions));
    expect(rerun(ruling('uphold'))).toMatchObject({ outcome: 'invalid-output', failure: { reason: 'bypass' } });
    expect(rerun(ruling('uphold'), ruling('clear'))).toMatchObject({ outcome: 'success', patches: [{ findings: [] }] });
    expect(rerun(ruling('uphold', hashValue('another patch'))).outcome).toBe('success');
  });

  test('an undone ruling no longer stands', () => {
    const cleared = withDecisions(snapshotOf(QUALITY, flagged('reject')), [ruling('clear')]);
    expect(first(withDecisions(cleared, [{ kind: 'undo', entry: cleared.journal[0]!.id }])).points).toBe(-4);
  });

  test.each([
    ['off', 'pass'],
    ['reject', 'reject'],
  ])('the track can set a rule to %s', (setting, audit) => {
    const snapshot = snapshotOf({ ...BUILD, audit: { rules: { constructor: setting } } }, flagged('review'));
    expect(first(snapshot).patches[0]!.audit).toBe(audit);
  });

  test.each([BUILD, QUALITY])('a review that can change nothing holds nothing up (%j)', (track) => {
    expect(caveats(snapshotOf(track, flagged('review', 'build-fails')))).toEqual([]);
  });
});

test('only accepted adversarial tests relabel, and after the close only the sealed ones', () => {
  const killer = hashValue('killer');
  const accept: Decision = { kind: 'rebuttal-test', case: 'c1', test: killer, name: 'b/c1/ties', ruling: 'accept' };
  const close = (tests: { case: string; test: string }[]): Decision => ({
    kind: 'rebuttal-close',
    track: 'main',
    tests,
  });
  const unrun = snapshotOf({ ...QUALITY, rebuttal: 'open' }, { a: ['passes'] });
  const run = {
    ...unrun,
    adversarial: [{ case: 'c1', buildKey: patchOf('passes').buildKey!, test: killer, passed: false }],
  };
  const state = (base: Snapshot, decisions: Decision[]) => {
    const snapshot = withDecisions(base, decisions);
    return [first(snapshot).patches[0]!.label, ...caveats(snapshot)];
  };
  expect(state(run, [])).toEqual(['high-quality', 'rebuttal-open']);
  expect(state(unrun, [accept])).toEqual(['high-quality', 'awaited-tests', 'rebuttal-open']);
  expect(state(run, [accept])).toEqual(['correct', 'rebuttal-open']);
  expect(state(run, [accept, { ...accept, ruling: 'reject' }])).toEqual(['high-quality', 'rebuttal-open']);
  expect(state(run, [close([]), accept])).toEqual(['high-quality']);
  expect(state(run, [close([{ case: 'c1', test: killer }]), { ...accept, ruling: 'reject' }])).toEqual(['correct']);
});

describe('two runs of one patch', () => {
  const passing = (rest = {}) => patchOf('passes', { content: 'same', ...rest });

  function failing(doubt = {}, rest = {}) {
    const patch = patchOf('build-fails', { content: 'same', ...rest });
    return { ...patch, build: { ...patch.build!, failure: { ...patch.build!.failure!, ...doubt } } };
  }

  /** `keep-first` finds the other run before the one that counts, and `take-worse` after it. */
  function fate(changed_verdict, counting, other) {
    const snapshot = snapshotOf(BUILD, { a: [{ patches: [counting] }] });
    Object.assign(snapshot.rules.reproducibility, { changed_verdict, tolerance: 1 });
    snapshot.results[0]!.facts.protocol = 2;
    const repeat = resultOf(changed_verdict === 'keep-first' ? 0 : 2, 'main', 'a', 'c1', { patches: [other] });
    const judged = withChangedVerdicts(snapshot, [repeat]);
    return [first(judged).outcome, ...caveats(judged)];
  }

  test.each(['keep-first', 'take-worse'])("%s takes no failure that may be the machine's", (policy) => {
    expect(fate(policy, passing(), failing())).toEqual(['build-failure']);
    for (const other of [
      failing({ underLoad: true }),
      failing({ mayBeMachineMemory: true }),
      failing({ dependsOnComma: true }),
      failing({}, { mayBeEmulator: true }),
    ])
      expect(fate(policy, passing(), other)).toEqual(['success', 'undecided-review']);
  });

  test('keep-first takes the findings of the build that it keeps', () => {
    const questioned = passing({ findings: [findingOf('files-missing', 'review')] });
    expect(fate('keep-first', failing(), questioned)).toEqual(['success', 'undecided-review']);
  });

  test('no tolerance covers a patch that fails with native compilers and passes without', () => {
    const patch = failing();
    const native = { ...patch, build: { ...patch.build, nativeCompilers: true } };
    expect(fate('review', native, passing())).toEqual(['build-failure', 'not-reproducible']);
    expect(fate('review', patch, passing())).toEqual(['build-failure']);
  });
});
