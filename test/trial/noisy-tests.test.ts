import { expect, test } from 'vitest';
import { competitionOf, DOUBLE, teamFiles, verdictsByTeam } from '../support/competitions.ts';

test('tests that each stay within the output limit pass, however much they print together', async () => {
  const tests = Array.from({ length: 30 }, (_, n) => [
    [`cases/double/tests/private/${n}.in`, `${n}\n`],
    [`cases/double/tests/private/${n}.out`, `${2 * n}\n`],
  ]);
  const competition = competitionOf({
    ...DOUBLE.files('double', { limits: { test_output_mb: 4, test_seconds: 60 } }),
    ...Object.fromEntries(tests.flat()),
    ...teamFiles('double', { noisy: DOUBLE.fix('head -c 3000000 /dev/zero >&2; echo $((n + n))') }),
  });
  await competition.runs.start({ runner: 'host' });
  expect(await verdictsByTeam(competition)).toEqual({ noisy: 'high-quality' });
});
