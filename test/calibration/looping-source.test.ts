import { expect, test } from 'vitest';
import { readJson } from '../../src-main/model/content/blobs.ts';
import { checkCases } from '../../src-main/workflows/cases/check-cases.ts';
import { caseFiles, competitionOf, diffOf } from '../support/competitions/competitions.ts';

// A flood hits its limit at once, so the test waits for no clock.
const FLOOD = '[ "$1" != a ] || yes\n';

async function checkWithReference(fixed: string) {
  const competition = competitionOf(
    caseFiles(
      'flood',
      { track: 'repair', limits: { test_output_mb: 0.01 } },
      {
        'source/p.sh': FLOOD,
        'reference.diff': diffOf('p.sh', FLOOD, fixed),
        'tests/public/a.sh': 'sh p.sh a\n',
        'tests/public/b.sh': 'sh p.sh b\n',
      },
    ),
  );
  const [check] = await checkCases(competition, { runner: 'host', tries: 1 });
  const { asItStands } = competition.store.calibrations.official((await competition.refresh()).cases[0].hash);
  const results = readJson(competition.blobs, asItStands.suites.public.results);
  return { statuses: results.map(({ status }) => status), reasons: check.problems.map(({ reason }) => reason) };
}

test('a source that hits a limit is not run on the remaining tests', async () => {
  expect(await checkWithReference('true\n')).toEqual({ statuses: ['failed', 'not-run'], reasons: [] });
});

test('unless that test is set aside, since the case may then be void', async () => {
  expect(await checkWithReference(`${FLOOD}true\n`)).toEqual({
    statuses: ['failed', 'passed'],
    reasons: ['passes-as-it-stands', 'reference-fails'],
  });
});
