import { expect, test } from 'vitest';
import { describeDocker } from '../support/engines/engines.ts';
import { Cup, UNDISTURBED } from './cup.ts';
import { fractionFor, killAfter, useImage } from './injections.ts';

describeDocker('SIGKILL of the judge', () => {
  const image = useImage();
  let runMs = 0;

  test('is measured against an undisturbed run', async () => {
    const cup = Cup.create(image());
    const startMs = performance.now();
    await cup.judge();
    runMs = performance.now() - startMs;
    expect(await cup.results()).toEqual(UNDISTURBED);
  });

  test.each(Array.from({ length: 50 }, (_, at) => at + 1))('at moment %i', async (seed) => {
    for (;;) {
      const cup = Cup.create(image());
      // The others are killed with no database yet.
      if (seed % 5 !== 0) await cup.decide('before');
      const startMs = performance.now();
      if (await killAfter(cup, fractionFor(seed) * runMs)) return cup.expectRecovery();
      // It had ended, which tests nothing: the machine has become faster.
      runMs = performance.now() - startMs;
    }
  });
});
