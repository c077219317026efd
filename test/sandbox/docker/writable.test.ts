import { expect, test } from 'vitest';
import { MIB } from '../../../src-main/model/settings/limits.ts';
import { ImageWatch } from '../../../src-main/sandbox/docker/writable/image-watch.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { toolImage } from '../../support/engines/tool-image.ts';
import { closedAfterTest, openSandbox } from '../harness.ts';

async function openWritable() {
  const runner = await closedAfterTest(openTestDocker());
  const { base, image } = await toolImage(runner);
  return openSandbox(runner, { image, companion: base, isEntrysImage: true, writableImageBytes: 8 * MIB });
}

describeDocker('a writable image', () => {
  test('can be written anywhere by root with no capability and no network, up to its limit', async () => {
    const { run, sandbox } = await openWritable();
    const wrote =
      await run(`for file in /new /usr/bin/new /opt/tool/new /home/linna/cache /home/linna/twin /home/linna/new /data/seed
      do echo new >>$file || exit; done; cat ~/model /home/linna/cache /data/seed; ls /sys/class/net/*/address`);
    expect(wrote.stdout).toBe('secret\nold\nnew\nseed\nnew\n/sys/class/net/lo/address\n');
    expect((await run('cat /proc/self/status')).stdout).toMatch(
      /Uid:\s0\s[^]*CapEff:\s0+\nCapBnd:\s0+\n[^]*NoNewPrivs:\s1/,
    );
    expect((await run('readlink -v /proc/1/fd/1')).stderr).toContain('Permission denied');
    expect((await run('head -c 9M /dev/zero >/big; wc -c </big; rm /big')).stdout).toBe(`${8 * MIB}\n`);
    await run('head -c 5M /dev/zero >/root/half; head -c 5M /dev/zero >/data/half; sleep 600');
    expect(await sandbox.measure()).toMatchObject({ diskFull: true });
  });
});

test.each([
  ['the sandbox, if its death frees the room', 1000, { diskFull: true }],
  ['the organizer, if it does not', 100, { reason: 'disk-full' }],
])('a disk that fills with nothing to show for it is blamed on %s', async (_, freeAfterKill, blame) => {
  let freeBytes = 1000;
  const disk = {
    use: async () => ({ writtenBytes: 0, freeBytes }),
    kill: async () => void (freeBytes = freeAfterKill),
  };
  const inner = { exec: async () => void (freeBytes = 100), close: async () => undefined };
  const sandbox = await ImageWatch.around(inner, disk, 50);
  const ending = sandbox.exec({}).then(() => sandbox.measure());
  expect(await ending.catch((error) => error)).toMatchObject(blame);
  await sandbox.close();
});
