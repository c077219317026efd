import { expect, test } from 'vitest';
import { reportsPattern } from '../../src-main/trial/driver/reports.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  DOUBLE,
  teamFiles,
  testResultsOf,
  verdictsByTeam,
} from '../support/competitions/competitions.ts';

const xml = (name: string, inside = '') => `<testsuite><testcase name='${name}'>${inside}</testcase></testsuite>`;
/** Writes a report for each test, and stops with status 0 if the program says so. */
const writesInto = (folder: string) =>
  `mkdir -p ${folder}; for n in 2 5; do got=$(echo $n | sh double.sh); [ "$got" != stop ] || exit 0; ` +
  `[ "$got" = $((2 * n)) ] && bad= || bad='<failure/>'; echo "${xml('t$n', '$bad')}" >${folder}/TEST-$n.xml; ` +
  `echo "${xml('printed', '<failure/>')}" >${folder}/$n-output.txt; done`;
const stopsAtFive = DOUBLE.fix('[ $n = 5 ] && echo stop || echo 4');

test.each([
  ['a folder', { command: writesInto('out/reports'), reports: 'out/reports/' }],
  ['a glob', { command: writesInto('out/reports'), reports: '**/TEST-*.xml' }],
  ['$PATCHCOURT_REPORT as a folder', { command: writesInto('"$PATCHCOURT_REPORT"') }],
])('every report in %s counts, and none that was there before', async (_, suite) => {
  const files = {
    'source/double.sh': DOUBLE.broken,
    'source/out/reports/TEST-stale.xml': xml('stale', '<failure/>'),
    'reference.diff': DOUBLE.fix('echo $((n * 2))'),
  };
  const competition = competitionOf({
    ...caseFiles('double', { track: 'repair', suite }, files),
    ...teamFiles('double', {
      right: DOUBLE.fix('echo $((n + n))'),
      squares: DOUBLE.fix('echo $((n * n))'),
      plants: stopsAtFive + diffOf('out/reports/TEST-5.xml', null, `${xml('t5')}\n`),
    }),
  });
  await competition.runs.start({ runner: 'host' });
  expect(await verdictsByTeam(competition)).toEqual({
    right: 'high-quality',
    squares: 'incorrect test-failed',
    plants: 'incorrect test-not-reported',
  });
  expect(testResultsOf(competition, 'right', 'double', 'public').map(({ id }) => id)).toEqual(['t2', 't5']);
});

test.each([
  ['target/reports', './target/reports/a/b.xml', './target/reports-old/b.xml'],
  ['*/TEST-?.xml', './core/TEST-a.xml', './core/deep/TEST-a.xml'],
  ['**/r/*.{xml,tap}', './r/a.tap', './r/a.txt'],
  ['c++ (new)/r{,-it}', './c++ (new)/r/a.xml', './cc (new)/r/a.xml'],
])('%s matches %s and not %s', (glob, matched, other) => {
  const pattern = new RegExp(reportsPattern([glob]));
  expect([pattern.test(matched), pattern.test(other)]).toEqual([true, false]);
});
