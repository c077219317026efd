import { expect, test } from 'vitest';
import { Starved } from '../../../src-main/trial/retry/starvation.ts';
import { checkStarvedFailure } from '../../../src-main/trial/retry/starved-failures.ts';

/** A build that had the engine to itself, lost half of its time to other programs, and failed with this log. */
const failingWith = (log: string) => () =>
  checkStarvedFailure({ canGoAlone: false }, 'The build', {
    exitCode: 2,
    seconds: 10,
    lostShare: 0.5,
    readTexts: () => [log],
    keepLog: () => 'log',
  });

test('under outside load a compile error stands, and a program that was stopped does not', () => {
  expect(failingWith('a.c:1:10: fatal error: emmintrin.h: No such file\ncompilation terminated.\n')).not.toThrow();
  expect(failingWith('./run-tests\nTerminated\n')).toThrow(Starved);
});
