import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import Docker from 'dockerode';
import { expect, onTestFinished, test } from 'vitest';
import { OWNER_LABEL } from '../../../src-main/sandbox/ownership.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { C, PYTHON } from '../../support/engines/images.ts';
import { scratchBlobs, sourceOf } from '../../support/files/scratch.ts';
import { confinement } from '../confinement.ts';
import { conformance } from '../conformance.ts';
import { closedAfterTest, imageRequest, killJudge, openSandbox, startEndless } from '../harness.ts';

describeDocker('the Docker runner', () => {
  conformance(openTestDocker);
  confinement(openTestDocker);

  const docker = new Docker();
  async function setUp() {
    const owner = `test-${randomUUID()}`;
    const filters = { label: [`${OWNER_LABEL}=${owner}`] };
    const runner = await closedAfterTest(openTestDocker(owner));
    const base = await runner.prepareImage(imageRequest({ kind: 'packages', packages: C }));
    const containers = () => docker.listContainers({ all: true, filters });
    const leftovers = async () => [...(await containers()), ...((await docker.listVolumes({ filters })).Volumes ?? [])];
    async function build(lines: string) {
      const blobs = scratchBlobs();
      const { tree } = sourceOf(
        { Dockerfile: `FROM ${base.name}\nLABEL test=${owner}\n${lines}`, note: 'kept' },
        blobs,
      );
      const request = imageRequest({ kind: 'dockerfile', dockerfile: './Dockerfile', context: tree }, null, blobs);
      const [image, again] = await Promise.all([runner.prepareImage(request), runner.prepareImage(request)]);
      onTestFinished(() => runner.close().then(() => docker.getImage(image.name).remove()));
      expect([again.id, await runner.hasImage(request)]).toEqual([image.id, true]);
      return image;
    }
    return { owner, runner, base, containers, leftovers, build };
  }

  test("a trial's sandbox has a loopback of its own, by every name, and no other network", async () => {
    const runner = await closedAfterTest(openTestDocker());
    const image = await runner.prepareImage(imageRequest({ kind: 'packages', packages: PYTHON }));
    const { run } = await openSandbox(runner, { image, hasAccount: true });
    const names = ['localhost', '127.0.0.1', ...(existsSync('/proc/net/if_inet6') ? ['::1', 'ip6-localhost'] : [])];
    const talk = `import socket, sys
for name in sys.argv[1:]:
    family, *_, address = socket.getaddrinfo(name, 0)[0]
    server = socket.create_server(address, family=family)
    socket.create_connection((name, server.getsockname()[1]))
print([name for _, name in socket.if_nameindex()])`;
    expect(await run('python3 -c "$@"', { args: [talk, ...names] })).toMatchObject({ stderr: '', stdout: "['lo']\n" });
  });

  test.each(['kill', 'remove'] as const)(
    "%s from outside is the organizer's fault, even after an out-of-memory kill",
    async (action) => {
      const { runner, containers, leftovers } = await setUp();
      const { run, sandbox } = await openSandbox(runner);
      await run('tail /dev/zero');
      const { outcome } = await startEndless(run);
      for (const { Id } of await containers()) await docker.getContainer(Id)[action]({ force: true });
      expect(await outcome).toMatchObject({ name: 'OrganizerFault', reason: 'sandbox-lost' });
      await expect(sandbox.measure()).rejects.toMatchObject({ reason: 'sandbox-lost' });
      await runner.close();
      expect(await leftovers()).toEqual([]);
    },
  );

  test("a kill for memory far below the sandbox's limit is the machine's fault", async () => {
    const { runner, containers } = await setUp();
    const { run, sandbox } = await openSandbox(runner);
    // Stands in for a machine that has no more to give.
    const less = { Memory: 64 << 20, MemorySwap: 64 << 20 };
    for (const { Id } of await containers()) await docker.getContainer(Id).update(less);
    expect((await run('tail /dev/zero')).exitCode).toBe(137);
    await expect(sandbox.measure()).rejects.toMatchObject({ name: 'OrganizerFault', reason: 'machine-memory' });
  });

  test("disarms an image's entry point, volume and PATH, and sweeps up after a killed judge", async () => {
    const { owner, runner, leftovers, build } = await setUp();
    const image = await build(
      'COPY note /data/\nVOLUME /data\nENV PATH=/work/bin:.:/tmp:/usr/bin\nENTRYPOINT ["false"]',
    );
    const { run } = await openSandbox(runner, { image });
    const seen = await run('echo "$PATH"; cat /data/note; touch /data/new');
    expect(seen).toMatchObject({ stdout: '/usr/bin\nkept', stderr: expect.stringContaining('Read-only') });
    await runner.close();
    await killJudge('docker', owner, image);
    expect([await (await openTestDocker()).sweep(), (await leftovers()).length]).toEqual([0, 2]);
    expect([await runner.sweep(), await leftovers()]).toEqual([1, []]);
  });

  test("sweeps up a volume of its own that has lost its labels, and nobody else's", async () => {
    const runner = await closedAfterTest(openTestDocker());
    const id = randomUUID().replaceAll('-', '').slice(0, 16);
    const names = [`patchcourt-${id}-account`, `patchcourt-data-${id}`];
    for (const Name of names) await docker.createVolume({ Name });
    onTestFinished(() => docker.getVolume(names[1]).remove());
    await runner.sweep();
    // Another test's sweep may be removing it at this moment.
    const left = async () => (await docker.listVolumes({ filters: { name: [id] } })).Volumes.map(({ Name }) => Name);
    await expect.poll(left, { timeout: 30_000 }).toEqual([names[1]]);
  });

  test('says what is wrong with an image', async () => {
    const { runner, base, build } = await setUp();
    const fault = (words: string) => ({ reason: 'image-unavailable', message: expect.stringContaining(words) });
    const foreign = runner.prepareImage(imageRequest({ kind: 'image', name: base.name }, 'riscv64'));
    await expect(foreign).rejects.toMatchObject(fault('not riscv64'));
    const pinned = runner.prepareImage(imageRequest({ kind: 'packages', packages: ['gcc=12'] }));
    await expect(pinned).rejects.toMatchObject(fault('"gcc=12" is not the name'));
    await expect(build('COPY absent /')).rejects.toMatchObject(fault('absent'));
  });

  test('a foreign image whose programs the kernel cannot run is a missing emulator', async () => {
    const { runner, build } = await setUp();
    const image = await build('RUN echo nonsense >/usr/local/bin/sh && chmod +x /usr/local/bin/sh');
    const opening = openSandbox(runner, { image: { ...image, emulated: true } });
    await expect(opening).rejects.toMatchObject({
      reason: 'no-emulator',
      message: expect.stringContaining('qemu-user-static'),
    });
  });
});
