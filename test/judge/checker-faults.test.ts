import { expect, test } from 'vitest';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { feedbackText } from '../../src-main/workflows/entries/feedback/feedback-text.ts';
import { makeFeedback } from '../../src-main/workflows/entries/feedback/feedback.ts';
import { inboxOf } from '../../src-main/workflows/triage/inbox/inbox.ts';
import { competitionOf, DOUBLE, rulesFile, teamFiles, verdictsByTeam } from '../support/competitions/competitions.ts';
import { writeFiles } from '../support/files/scratch.ts';

const HOST = { runner: 'host', jobs: 4 } as const;
const SOUND = 'cmp -s "$2" "$3"\n';
const FRAGILE = `case $(cat "$3") in boom) echo zebra >&2; kill -SEGV $$ ;; slow) sleep 30 ;; esac\n${SOUND}`;
const onFive = (answer: string) => DOUBLE.fix(`[ $n = 5 ] && echo ${answer} || echo $((n * 2))`);

function cup(checker: string, files: object, limits = {}) {
  return competitionOf({
    ...DOUBLE.files('double', { checker: 'check.sh', limits }),
    'cases/double/check.sh': checker,
    ...files,
  });
}

test.each(['exclude', 'void-case'])(
  'crashing the checker gains nothing when faults are set to %s',
  async (counting) => {
    const competition = cup(FRAGILE, {
      ...rulesFile({}, { rebuttal: 'none', denominator: { 'organizer-fault': counting } }),
      ...teamFiles('double', { boom: onFive('boom'), wrong: onFive('11') }),
      'entries/both/patches/double/1.diff': onFive('boom'),
      'entries/both/patches/double/2.diff': onFive('10'),
    });
    await competition.runs.start(HOST);
    const fault = 'organizer-fault checker-failed';
    expect(await verdictsByTeam(competition)).toEqual({ boom: fault, both: fault, wrong: 'over-fitting wrong-output' });
    const track = rankSnapshot(await competition.snapshot(), {}).tracks[1];
    expect(track.provisional).toBe(true);
    expect(Object.fromEntries(track.rows.map(({ team, score }) => [team, score]))).toEqual({
      boom: -1,
      wrong: -1,
      both: 1.5,
    });

    const item = (await inboxOf(competition)).find(({ kind }) => kind === 'fault');
    expect(item).toMatchObject({ rule: 'checker-failed', state: 'open', teams: ['boom', 'both'] });
    expect(competition.blobs.read(item.exhibits[0].log).toString()).toMatch(/private test five.*signal 11.\nzebra/);
    const feedback = await makeFeedback(competition, 'both');
    expect(feedback.public.cases[0].patches.map(({ label }) => label)).toEqual([null, 'high-quality']);
    expect(JSON.stringify(feedback) + feedbackText(feedback)).not.toMatch(/zebra|five/);

    writeFiles(competition.folder, { 'cases/double/check.sh': SOUND });
    await competition.runs.start(HOST);
    expect(await verdictsByTeam(competition)).toMatchObject({ boom: 'over-fitting wrong-output' });
    expect(rankSnapshot(await competition.snapshot(), {}).tracks[1].provisional).toBe(false);
  },
);

test('a slow checker has refused nothing, and a test that really fails settles the suite', async () => {
  const files = {
    'cases/double/tests/private/six.in': '6\n',
    'cases/double/tests/private/six.out': '12\n',
    ...teamFiles('double', { slow: onFive('slow'), wrong: DOUBLE.fix('[ $n = 5 ] && echo boom || echo 4') }),
  };
  const competition = cup(FRAGILE, files, { test_seconds: 1 });
  await competition.runs.start(HOST);
  expect(await verdictsByTeam(competition)).toEqual({
    slow: 'organizer-fault checker-failed',
    wrong: 'over-fitting wrong-output',
  });
});

test("a checker that fails on the reference is the case's fault, and sets no test aside", async () => {
  const competition = cup(FRAGILE.replace('boom', '10'), teamFiles('double', { wrong: onFive('11') }));
  expect((await competition.runs.start(HOST)).voidCases).toEqual([]);
  expect(await verdictsByTeam(competition)).toEqual({ wrong: 'organizer-fault broken-checker' });
  const item = (await inboxOf(competition)).find(({ kind }) => kind === 'fault');
  expect(competition.blobs.read(item.exhibits[0].log).toString()).toContain('zebra');
});
