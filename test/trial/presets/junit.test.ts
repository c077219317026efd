import { expect, test } from 'vitest';
import {
  caseFiles,
  competitionOf,
  diffOf,
  teamFiles,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { isTooLong } from '../../support/engines/rig.ts';
import { checked } from '../../workflows/rebuttal/support.ts';

const DOCKER = { runner: 'docker' } as const;
const PATH = 'src/main/java/demo/Twice.java';
const program = (body: string) => `package demo;\nclass Twice {\n  static int of(int n) { ${body} }\n}\n`;
const fix = (body: string) => diffOf(PATH, program('return n;'), program(body));
const check = (name: string, imports: string, n: number) =>
  `package demo;\n${imports}\npublic class ${name} { @Test public void größe() { assertEquals(${2 * n}, Twice.of(${n})); } }\n`;
const JUNIT_4 = 'import org.junit.Test; import static org.junit.Assert.*;';
const JUNIT_5 = 'import org.junit.jupiter.api.Test; import static org.junit.jupiter.api.Assertions.*;';

describeDocker('the junit preset', () => {
  test.skipIf(isTooLong('the junit preset'))(
    'is all that a case and its rebuttal need, within small limits',
    async () => {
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
            'tests/public/a folder/FiveTest.java': check('FiveTest', JUNIT_5, 5),
          },
        ),
        ...teamFiles('twice', {
          unsigned: fix('return Math.abs(n + n);'),
          typo: fix('return n + m;'),
          shadows: diffOf('src/main/java/org/junit/Assert.java', null, silentAssert),
        }),
        'rebuttals/typo/twice/Negative.java': check('Negative', JUNIT_4, -3),
        'rebuttals/typo/twice/Negative.md': 'A negative number stays negative.',
      });
      await competition.runs.start(DOCKER);
      expect(await verdictsByTeam(competition)).toEqual({
        unsigned: 'high-quality',
        typo: 'invalid build-failed',
        shadows: 'incorrect test-failed',
      });
      expect(await checked(competition, DOCKER)).toEqual({
        'typo/twice/Negative': expect.stringMatching(/^valid unsigned/),
      });
    },
  );
});
