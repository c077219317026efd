import { randomUUID } from 'node:crypto';
import Docker from 'dockerode';
import { expect, onTestFinished, test } from 'vitest';
import { MIB } from '../../src-main/model/settings/limits.ts';
import { OWNER_LABEL } from '../../src-main/sandbox/ownership.ts';
import { diagnose } from '../../src-main/sandbox/index.ts';
import { closedAfterTest, imageRequest, killJudge, openSandbox, startEndless } from '../sandbox/harness.ts';
import { importBusybox } from '../support/engines/busybox.ts';
import { openTestDocker } from '../support/engines/engines.ts';

const docker = new Docker();
const WRITABLE = `for folder in $(cut -d' ' -f2 /proc/mounts | sort -u); do touch $folder/new 2>/dev/null && echo $folder; done`;

async function setUp() {
  const owner = `test-${randomUUID()}`;
  const filters = { label: [`${OWNER_LABEL}=${owner}`] };
  const runner = await closedAfterTest(openTestDocker(owner));
  const { tag } = importBusybox({ changes: ['VOLUME /data'] });
  const image = await runner.prepareImage(imageRequest({ kind: 'image', name: tag }));
  const containers = () => docker.listContainers({ all: true, filters });
  const volumes = async () => ((await docker.listVolumes()).Volumes ?? []).map(({ Name }) => Name).toSorted();
  const volumesBefore = await volumes();
  // Each test also shows that the engine is left with no container, and with no volume, named or not.
  onTestFinished(async () => {
    await runner.close();
    expect([await containers(), await volumes()]).toEqual([[], volumesBefore]);
  });
  return { owner, runner, image, containers };
}

test.each(['alone', 'with a companion'])('%s, only the named folders can be written, each to its size', async (how) => {
  const { runner, image } = await setUp();
  const { run } = await openSandbox(runner, { image, ...(how !== 'alone' && { companion: image }) });
  // The resident shell's folder has room for one file, which is free where that shell could not start.
  if (how === 'alone')
    expect((await run('touch /dev/patchcourt/one; stat -f -c %c /dev/patchcourt')).stdout).toBe('2\n');
  expect((await run(WRITABLE)).stdout.replace('/dev/mqueue\n', '')).toBe('/dev/shm\n/tmp\n/work\n');
  const sizes = await run(
    'for folder in /work /tmp /dev/shm; do echo $(($(stat -f -c "%b * %S" $folder) >> 20)); done',
  );
  expect(sizes.stdout).toBe('32\n16\n64\n');
  expect((await run('stat -c "%u %a" /work /tmp; ulimit -n')).stdout).toBe('65534 755\n65534 1777\n4096\n');
});

test("a script's own status is never taken for the engine's failure to start it", async () => {
  const { runner, image } = await setUp();
  const { run } = await openSandbox(runner, { image, isEntrysImage: true });
  for (const status of [125, 126, 127]) expect((await run(`exit ${status}`)).exitCode).toBe(status);
});

test("code that kills its shell with input unread is not the organizer's fault", async () => {
  const { runner, image } = await setUp();
  const { run } = await openSandbox(runner, { image, isEntrysImage: true });
  for (let round = 0; round < 5; round++)
    expect((await run('kill -9 $PPID $$', { stdin: Array(64).fill(Buffer.alloc(MIB)) })).exitCode).toBe(137);
});

test('a build on disk has a named user, and files that are bounded and are not memory', async () => {
  const { runner, image } = await setUp();
  const { run, sandbox } = await openSandbox(runner, {
    image,
    folders: ['/work', '/var/tmp'].map((path) => ({ path, sizeBytes: MIB })),
    disk: { paths: ['/work', '/tmp', '/var/tmp'], sizeBytes: 100 * MIB },
    hasAccount: true,
    memoryBytes: 48 * MIB,
  });
  const fill = (path: string) => `dd if=/dev/zero of=${path} bs=1M count=60 conv=fsync`;
  expect(await run(`id -un && touch a /var/tmp/a && ${fill('/tmp/a')}`)).toMatchObject({
    exitCode: 0,
    stdout: 'nobody\n',
  });
  expect((await run(fill('/work/b'))).exitCode).toBeNull();
  expect(await sandbox.measure()).toMatchObject({ diskFull: true, oomKills: 0 });
});

test('a writable image can be written by root with no capability, up to its limit', async () => {
  const { runner, image } = await setUp();
  const writable = { image, companion: image, isEntrysImage: true, writableImageBytes: 8 * MIB };
  const { run, sandbox } = await openSandbox(runner, writable);
  const wrote = await run('touch /new /bin/new /data/new /work/new && cat /proc/self/status');
  expect(wrote.stdout).toMatch(/Uid:\s0\s[^]*CapEff:\s0+\nCapBnd:\s0+\n[^]*NoNewPrivs:\s1/);
  await run('for file in /half /data/half; do dd if=/dev/zero of=$file bs=1M count=5; done; sleep 600');
  expect(await sandbox.measure()).toMatchObject({ diskFull: true });
});

test.each(['kill', 'stop', 'remove'] as const)(
  "%s from outside is the organizer's fault, even after an out-of-memory kill",
  async (action) => {
    const { runner, image, containers } = await setUp();
    const { run } = await openSandbox(runner, { image, memoryBytes: 32 * MIB });
    expect((await run('dd if=/dev/zero of=/dev/null bs=64M count=1')).exitCode).toBe(137);
    const { outcome } = await startEndless(run);
    for (const { Id } of await containers()) await docker.getContainer(Id)[action]({ force: true, v: true, t: 0 });
    expect(await outcome).toMatchObject({ reason: 'sandbox-lost', message: expect.stringContaining('from outside') });
  },
);

test('a sandbox ends with its judge, and is swept up', async () => {
  const { owner, runner, image, containers } = await setUp();
  await killJudge('docker', owner, image);
  await expect.poll(containers, { timeout: 120_000, interval: 1000 }).toMatchObject([{ State: 'exited' }]);
  expect(await runner.sweep()).toBe(1);
});

test('the doctor finds the limits sound, by trying them', async () => {
  const limits = (await diagnose({ dockerHost: process.env.DOCKER_HOST })).find(({ id }) => id === 'limits');
  expect(limits).toMatchObject({ status: 'ok', tried: true });
});

test('a sandbox gets a CPU of its own, unless the engine is rootless, and keeps its limits', async () => {
  const { runner, image } = await setUp();
  const { run } = await openSandbox(runner, { image, ownCpus: true, memoryBytes: 32 * MIB });
  // Debian does not delegate the cpuset controller.
  expect((await run('nproc')).stdout).toBe((await docker.info()).Rootless ? '2\n' : '1\n');
  expect((await run('dd if=/dev/zero of=/dev/null bs=64M count=1')).exitCode).toBe(137);
});

test('a GPU that the engine does not have is refused', async () => {
  const { runner, image } = await setUp();
  await expect(openSandbox(runner, { image, gpus: 1 })).rejects.toMatchObject({ reason: 'no-gpu' });
});
