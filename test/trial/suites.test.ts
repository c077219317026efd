import { expect, test } from 'vitest';
import { caseFiles, competitionOf, DOUBLE, teamFiles, verdictsByTeam } from '../support/competitions/competitions.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { C } from '../support/engines/images.ts';

const REFERENCE = { 'reference.diff': DOUBLE.fix('echo $((n * 2))') };
const TEAMS = { right: DOUBLE.fix('echo $((n + n))'), squares: DOUBLE.fix('echo $((n * n))') };
const doubles = (n) => `[ "$(echo ${n} | sh double.sh)" = ${2 * n} ]`;

async function judged(runner, settings, files, teams = TEAMS) {
  const competition = competitionOf({
    ...caseFiles('double', { track: 'repair', ...settings }, { 'source/double.sh': DOUBLE.broken, ...files }),
    ...teamFiles('double', teams),
  });
  await competition.runs.start({ runner });
  return verdictsByTeam(competition);
}

describeDocker("a suite's files", () => {
  test('are newer than whatever make made of an earlier suite', async () => {
    const check = (n) => `${doubles(n)} || printf 'not '; echo ok 1 - doubles\n`;
    const files = {
      ...REFERENCE,
      'source/Makefile': 'check: runner\n\tsh runner\nrunner: $(PATCHCOURT_TESTS)/check.txt\n\tcp $< $@\n',
      'tests/public/check.txt': check(2),
      'tests/private/check.txt': check(5),
    };
    expect(await judged('docker', { packages: C, suite: 'make -s check' }, files)).toEqual({
      right: 'high-quality',
      squares: 'over-fitting test-failed',
    });
  });
});

test('a run that ends between two tests of one name has not passed the second', async () => {
  const suite = `set -e; ${doubles(2)}; echo ok - doubles; ${doubles(5)}; echo ok - doubles`;
  expect(await judged('host', { suite }, REFERENCE)).toEqual({
    right: 'high-quality',
    squares: 'incorrect test-not-reported',
  });
});

test('with no reference, a run that ends before its plan has not passed', async () => {
  const suite = `set -e; echo 1..3; echo ok - starts; ${doubles(2)}; echo ok - two; ${doubles(5)}; echo ok - five`;
  expect(await judged('host', { suite }, {})).toEqual({ right: 'high-quality', squares: 'incorrect test-failed' });
});

test('a report in a file has the limit of a printed one', async () => {
  const suite = `exec >"$PATCHCOURT_REPORT"; ${doubles(2)} && echo ok - two`;
  const teams = { floods: DOUBLE.fix('echo 4; yes ok | head -c 200000 >>"$PATCHCOURT_REPORT"') };
  expect(await judged('host', { suite, limits: { log_mb: 0.1 } }, REFERENCE, teams)).toEqual({
    floods: 'incorrect output-limit',
  });
});

test('a second try of the reference shows that an id varies, and the result says how it was matched', async () => {
  const suite = `set -e; ${doubles(2)}; echo 1..1; echo "ok 1 - for $(tr -dc g-z </dev/urandom | head -c 12)"`;
  const competition = competitionOf({
    ...caseFiles('double', { track: 'repair', suite }, { 'source/double.sh': DOUBLE.broken, ...REFERENCE }),
    ...teamFiles('double', { right: TEAMS.right }),
  });
  await competition.runs.start({ runner: 'host' });
  expect(await verdictsByTeam(competition)).toEqual({ right: 'high-quality' });
  expect(JSON.stringify(await competition.snapshot())).toContain('matched by count');
});
