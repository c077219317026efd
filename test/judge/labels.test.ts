import { describe, expect, test } from 'vitest';
import { STAGES } from '../../src-main/model/vocabulary.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { checkCases } from '../../src-main/workflows/cases/check-cases.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  DOUBLE,
  resultsOf,
  teamFiles,
  testResultsOf,
  under,
  verdictsByTeam,
} from '../support/competitions/competitions.ts';
import { scratchFolder } from '../support/files/scratch.ts';

const runner = 'host';

describe('patch quality', () => {
  test('each patch gets the label of the first step that it fails', async () => {
    const competition = competitionOf({
      ...DOUBLE.files('double', { forbidden: ['notes/**'] }),
      ...teamFiles('double', {
        right: DOUBLE.fix('echo $((n + n))'),
        squares: DOUBLE.fix('echo $((n * n))'),
        wrong: DOUBLE.fix('echo $((n + 1))'),
        crashes: DOUBLE.fix('echo $((n + n)); exit 3'),
        unparsable: DOUBLE.fix('if'),
        elsewhere: diffOf('double.sh', 'other\n', 'lines\n'),
        trespasses: diffOf('notes/a.txt', null, 'hello\n'),
        blank: '\n',
      }),
    });
    await competition.runs.start({ runner });
    expect(await verdictsByTeam(competition)).toEqual({
      right: 'high-quality',
      squares: 'over-fitting wrong-output',
      wrong: 'incorrect wrong-output',
      crashes: 'incorrect test-failed',
      unparsable: 'invalid build-failed',
      elsewhere: 'invalid does-not-apply',
      trespasses: 'invalid forbidden-path',
      blank: expect.stringMatching(/^no-fix/),
    });
    const { stages } = (await resultsOf(competition)).find(({ team }) => team === 'right');
    expect(stages.map(({ name, status }) => [name, status])).toEqual(
      STAGES.map((name) => [name, name === 'invoke-agent' ? 'skipped' : 'passed']),
    );
  });

  test('the first five in natural order count, and equal trees count once', async () => {
    const right = DOUBLE.fix('echo $((n + n))');
    const wrong = (n) => DOUBLE.fix(`echo $((n + ${n}))`);
    const patches = {
      '1.diff': right,
      '2.diff': `Here it is:\n${right}`,
      '3.diff': wrong(7),
      '4.diff': wrong(8),
      '9.diff': wrong(9),
      '10.diff': right,
    };
    const competition = competitionOf({ ...DOUBLE.files(), ...under('entries/a/patches/double', patches) });
    expect(await competition.runs.start({ runner })).toMatchObject({ builds: 4, reused: 1 });
    const [result] = await resultsOf(competition);
    expect(result.patches.map(({ name }) => name)).toEqual(['1.diff', '2.diff', '3.diff', '4.diff', '9.diff']);
    expect(result.notes.join()).toContain('10.diff');
    expect(rankSnapshot(await competition.snapshot(), {}).tracks[1].rows[0].fraction).toBe('-1/2');
  });

  test('a checker and a tolerance decide in place of the text', async () => {
    const competition = competitionOf({
      ...DOUBLE.files('near', { tolerance: 0.01 }),
      ...DOUBLE.files('even', { checker: 'check.sh' }),
      'cases/even/check.sh': '[ $(($(cat "$3") % $(cat "$2"))) = 0 ]\n',
      ...teamFiles('near', { a: DOUBLE.fix('echo $((n * 2)).01'), b: DOUBLE.fix('echo $((n * 2)).2') }),
      ...teamFiles('even', { a: DOUBLE.fix('echo $((n * 6))'), b: DOUBLE.fix('echo $((n * 3))') }),
    });
    await competition.runs.start({ runner });
    for (const id of ['near', 'even']) {
      expect(await verdictsByTeam(competition, id)).toEqual({ a: 'high-quality', b: 'incorrect wrong-output' });
    }
  });

  test('a time-out counts only when it happens again', async () => {
    const marker = `${scratchFolder()}/seen`;
    const competition = competitionOf({
      ...DOUBLE.files('double', { limits: { test_seconds: 2 } }),
      ...teamFiles('double', { once: DOUBLE.fix(`[ -e ${marker} ] || { : >${marker}; sleep 60; }; echo $((n + n))`) }),
    });
    await competition.runs.start({ runner });
    expect(await verdictsByTeam(competition)).toEqual({ once: 'high-quality' });
  });
});

describe('calibration', () => {
  test('a test that the reference fails every second time is set aside for all teams, and shown', async () => {
    const toggle = `${scratchFolder()}/toggle`;
    const competition = competitionOf({
      ...DOUBLE.files(),
      'cases/double/tests/private/moody.sh': `if [ -e ${toggle} ]; then rm ${toggle}; exit 1; fi; : >${toggle}\n`,
      'cases/double/tests/private/never.sh': 'exit 1\n',
      ...teamFiles('double', { a: DOUBLE.fix('echo $((n + n))'), b: DOUBLE.fix('echo $((2 * n))') }),
    });
    const [check] = await checkCases(competition, { runner });
    expect(check.problems).toEqual([
      { reason: 'reference-fails', message: expect.stringContaining('private/never') },
      { reason: 'reference-unstable', message: expect.stringContaining('private/moody') },
    ]);
    await competition.runs.start({ runner });
    expect(await verdictsByTeam(competition)).toEqual({ a: 'high-quality', b: 'high-quality' });
    expect(testResultsOf(competition, 'a', 'double', 'private').map(({ id }) => id)).toEqual(['five']);
  });

  test('a case whose only failing test is found unstable later becomes void', async () => {
    const seen = `${scratchFolder()}/seen`;
    const fix = diffOf('a', 'a\n', 'b\n');
    const files = { 'source/a': 'a\n', 'reference.diff': fix, 'tests/public/once.sh': `grep b a && mkdir ${seen}\n` };
    const competition = competitionOf(caseFiles('c', { track: 'repair' }, files));
    const reasons = async (tries) =>
      (await checkCases(competition, { runner, tries }))[0].problems.map(({ reason }) => reason);
    expect(await reasons(1)).toEqual([]);
    expect(await reasons(2)).toEqual(['passes-as-it-stands', 'reference-unstable']);
  });

  test('a case that passes as it stands is void, and a broken one stops no other', async () => {
    const fix = diffOf('a', 'a\n', 'b\n');
    const files = { 'source/a': 'a\n', 'reference.diff': fix };
    const competition = competitionOf({
      ...caseFiles('easy', { track: 'build', build: 'true' }, files),
      ...caseFiles('hopeless', { track: 'build', build: 'false' }, files),
      ...caseFiles('mistyped', { track: 'build', biuld: 'true' }, files),
      ...caseFiles('sound', { track: 'build', build: 'grep b a' }, files),
      ...Object.assign({}, ...['easy', 'hopeless', 'mistyped', 'sound'].map((id) => teamFiles(id, { a: fix }))),
    });
    expect(await competition.runs.start({ runner })).toMatchObject({ voidCases: ['easy'], builds: 1 });
    expect((await resultsOf(competition)).map((result) => [result.case, result.outcome, result.reason]).sort()).toEqual(
      [
        ['hopeless', 'organizer-fault', 'reference-fails'],
        ['mistyped', 'organizer-fault', 'broken-case'],
        ['sound', 'success', null],
      ],
    );
    const [track] = rankSnapshot(await competition.snapshot(), {}).tracks;
    expect(track).toMatchObject({ provisional: true, rows: [{ score: 1, evaluated_cases: 1 }] });
  });
});
