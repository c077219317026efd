import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { describeDocker } from '../support/engines/engines.ts';
import { Cup, UNDISTURBED } from './cup.ts';
import { BLOBS, damage, fillDisk, fractionFor, mayMount, smallDisk, useImage } from './injections.ts';

describeDocker('more faults in real runs', () => {
  const image = useImage();

  test.each(Object.keys(BLOBS))('a damaged blob: %s', async (kind) => {
    const cup = await Cup.create(image()).decide('before');
    await cup.judge(undefined, '--team', 'square');
    const expectWhole = await damage(cup, [kind]);
    await cup.expectRecovery();
    expectWhole();
  });

  test.skipIf(!mayMount).each([1, 2, 3, 4, 5, 6])('a disk with little room from the start, seed %i', async (seed) => {
    const cup = await Cup.create(image(), { folder: smallDisk() }).decide('before');
    const makeRoom = fillDisk(cup, Math.floor(fractionFor(seed) * 300_000));
    const { status, stderr } = await cup.judge();
    expect([1, 2], stderr).toContain(status);
    expect(stderr).toContain("The judge's disk");
    makeRoom();
    await cup.expectRecovery();
  });

  test.each(['kill', 'stop', 'restart'])('`docker %s` of a container in mid-build', async (command) => {
    const cup = Cup.create(image());
    await cup.judge((_, container) => cup.docker(command, container));
    await cup.expectRecovery();
  });

  test('the judge is suspended for longer than a build may take', async () => {
    const cup = Cup.create(image(), { limits: { build_seconds: 15 } });
    await cup.judge(async ({ child }, container) => {
      child.kill('SIGSTOP');
      await cup.letGo(container);
      await sleep(16_000);
      child.kill('SIGCONT');
    });
    await cup.expectRecovery();
  });

  test('a case edited in mid-run is judged as it was, and by the next run as it is', async () => {
    const cup = Cup.create(image());
    await cup.judge(() => writeFileSync(join(cup.folder, 'cases/double/tests/private/five.out'), '11\n'));
    expect(await cup.results()).toEqual(UNDISTURBED);
    await cup.judge();
    // The reference fails the edited test, which is then set aside.
    expect((await cup.results()).square.patches[0].label).toBe('high-quality');
  });
});
