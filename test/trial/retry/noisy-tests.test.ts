import { expect, test } from 'vitest';
import { competitionOf, DOUBLE, teamFiles, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { C } from '../../support/engines/images.ts';
import { onBuiltTree } from '../built-tree.ts';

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

describeDocker('answers that are far longer than expected', () => {
  // The first command fits a quick round, and the second does not.
  test.for(['./main', "'./main'"])('do not fill the disk together, from %s', async (run) => {
    const program =
      '#include <unistd.h>\nchar text[1 << 20];\nint main(void) { return write(1, text, sizeof text) < 1 << 20; }';
    const settings = { packages: C, build: 'cc -w -o main main.c', run, limits: { disk_mb: 4 } };
    const use = async ({ feed }) => {
      const runs = await feed(Array.from({ length: 8 }, String));
      expect(runs.map(({ ending, stdout }) => [ending, stdout.length])).toEqual(Array(8).fill([0, 1 << 20]));
    };
    await onBuiltTree('docker', settings, use, program);
  });
});
