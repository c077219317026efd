import { expect, test } from 'vitest';
import {
  caseFiles,
  competitionOf,
  diffOf,
  teamFiles,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';

const PATH = 'src/main/java/demo/Twice.java';
const program = (body: string) => `package demo;\nclass Twice {\n  static int of(int n) { ${body} }\n}\n`;
const fix = (body: string) => diffOf(PATH, program('return n;'), program(body));
const check = (name: string, imports: string, n: number) =>
  `package demo;\n${imports}\npublic class ${name} { @Test public void größe() { assertEquals(${2 * n}, Twice.of(${n})); } }\n`;
const JUNIT_4 = 'import org.junit.Test; import static org.junit.Assert.*;';
const JUNIT_5 = 'import org.junit.jupiter.api.Test; import static org.junit.jupiter.api.Assertions.*;';

describeDocker('the junit preset', () => {
  test('is all that a case needs, within small limits', async () => {
    const silentAssert =
      'package org.junit;\npublic class Assert { public static void assertEquals(long a, long b) {} }\n';
    const competition = competitionOf({
      ...caseFiles(
        'twice',
        { track: 'repair', suite: { preset: 'junit' }, limits: { memory_mb: 256, processes: 40 } },
        {
          [`source/${PATH}`]: program('return n;'),
          'reference.diff': fix('return 2 * n;'),
          'tests/public/two.java': check('two', JUNIT_4, 2),
          'tests/private/a folder/FiveTest.java': check('FiveTest', JUNIT_5, 5),
        },
      ),
      ...teamFiles('twice', {
        right: fix('return n + n;'),
        squares: fix('return n * n;'),
        typo: fix('return n + m;'),
        exits: fix('System.exit(0); return 0;'),
        shadows: diffOf('src/main/java/org/junit/Assert.java', null, silentAssert),
      }),
    });
    await competition.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(competition)).toEqual({
      right: 'high-quality',
      squares: 'over-fitting test-failed',
      typo: 'invalid build-failed',
      exits: 'incorrect test-not-reported',
      shadows: 'incorrect test-failed',
    });
  });
});
