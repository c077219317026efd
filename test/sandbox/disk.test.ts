import { expect, test } from 'vitest';
import { MIB } from '../../src-main/model/settings/limits.ts';
import { parseDiskReading } from '../../src-main/sandbox/disk/disk-reading.ts';
import { DiskWatch } from '../../src-main/sandbox/disk/disk-watch.ts';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';
import { describeDocker, openTestDocker } from '../support/engines/engines.ts';
import { closedAfterTest, openSandbox } from './harness.ts';

const openHost = () => closedAfterTest(openRunner('host', { owner: 'disk-test' }));
const onDisk = (sizeBytes: number) => ({ disk: { paths: ['/work', '/tmp'], sizeBytes } });
const FULL = { name: 'OrganizerFault', reason: 'disk-full', mayBeProvoked: true };

test('on the host, a step that ends past the bound has failed, until its files are gone', async () => {
  const { run, sandbox } = await openSandbox(await openHost(), onDisk(3 * MIB));
  const fill = 'head -c 2000000 /dev/urandom';
  expect((await run(`${fill} >a`)).exitCode).toBe(0);
  expect((await run(`${fill} >"$TMPDIR/b"`)).exitCode).toBeNull();
  expect((await sandbox.measure()).diskFull).toBe(true);
  expect((await run('rm a')).exitCode).toBe(0);
  expect((await sandbox.measure()).diskFull).not.toBe(true);
});

test.each([
  ['little room', ['used 10240', 'free 512'], FULL],
  ['no inodes', ['used 10240', 'free 99999999', 'inodes 5000000 3'], FULL],
  ['no room, which the code took', ['used 204800', 'free 0'], { exitCode: null }],
])('a disk with %s in mid-step stops the code', async (_, lines, outcome) => {
  const { sandbox } = await openSandbox(await openHost());
  const readings = [['used 0', 'free 102400', 'inodes 0 0']];
  const meter = { read: async () => parseDiskReading(readings.shift() ?? lines), stopCode: () => sandbox.close() };
  const watched = await DiskWatch.around(sandbox, onDisk(100 * MIB).disk, meter);
  const running = watched.exec({ script: 'sleep 600', timeoutSeconds: 600, outputLimitBytes: MIB });
  expect(await running.catch((error: unknown) => error)).toMatchObject(outcome);
});

test.each([
  ['exit 1', 8192, { exitCode: 1 }],
  ['echo No space left on device', 8192, { exitCode: 0 }],
  ['printf "ld: No space l" >&2; sleep 0.1; echo eft on device >&2; exit 1', 8192, FULL],
  ['echo No space left on device; exit 1', 10240, { exitCode: 1 }],
])('`%s` with %s of its 10240 MiB free', async (script, freeMib, outcome) => {
  const { sandbox } = await openSandbox(await openHost());
  const meter = { read: async () => parseDiskReading(['used 0', `free ${freeMib * 1024}`]) };
  const watched = await DiskWatch.around(sandbox, onDisk(10240 * MIB).disk, meter);
  const running = watched.exec({ script, timeoutSeconds: 600, outputLimitBytes: MIB });
  expect(await running.catch((error: unknown) => error)).toMatchObject(outcome);
});

describeDocker("an engine's disk", () => {
  test('that is smaller than the bound serves until a write finds no room', async () => {
    const { run } = await openSandbox(await closedAfterTest(openTestDocker()), onDisk(2 ** 52));
    expect((await run('echo a >/work/a')).exitCode).toBe(0);
    await expect(run('echo No space left on device >&2; exit 1')).rejects.toMatchObject(FULL);
  });
});
