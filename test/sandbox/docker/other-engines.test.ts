import { randomUUID } from 'node:crypto';
import Docker from 'dockerode';
import { expect, onTestFinished, test } from 'vitest';
import { openRunner } from '../../../src-main/sandbox/runners/runners.ts';
import { importBusybox } from '../../support/engines/busybox.ts';
import { describeContainerd, openTestContainerd } from '../../support/engines/containerd.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { MINIMAL } from '../../support/engines/images.ts';
import { testContainerdHost } from '../../support/engines/rig.ts';
import { CRASHING_QEMU, SNAP, standInEngine, type Difference } from '../../support/engines/stand-in.ts';
import { closedAfterTest, imageRequest, openSandbox } from '../harness.ts';

async function openStandIn(...differences: Difference[]) {
  const { dockerHost, asked } = await standInEngine(...differences);
  return { asked, runner: await closedAfterTest(openRunner('docker', { owner: `test-${randomUUID()}`, dockerHost })) };
}

describeDocker('an engine that differs from the rig', () => {
  test('Docker from the snap is refused with its cure, unless AppArmor is off', async () => {
    const refusal = { reason: 'engine-down', message: expect.stringContaining('snap remove docker') };
    await expect(openStandIn(SNAP)).rejects.toMatchObject(refusal);
    await openStandIn({ ...SNAP, answer: (info) => ({ ...SNAP.answer(info), SecurityOptions: null }) });
  });

  test.each([126, 127, 128])(
    "a command that never started, given status %i, is the engine's fault",
    async (ExitCode) => {
      const { runner } = await openStandIn(
        { on: /^POST \/containers\/\w+\/exec/, request: (exec) => ({ ...exec, Cmd: ['/absent'] }) },
        // Docker 28 picks the status by the runtime's error. Earlier engines always give 126.
        { on: /^GET \/exec\//, answer: (exec) => (exec.ExitCode === 126 ? { ...exec, ExitCode } : exec) },
      );
      const { run } = await openSandbox(runner);
      await expect(run('true')).rejects.toMatchObject({ name: 'OrganizerFault', reason: 'engine-error' });
    },
  );

  const foreignImage = imageRequest.bind(null, { kind: 'packages', packages: MINIMAL }, 'riscv64');

  test('an emulator that crashes is refused before anything is built under it', async () => {
    const { runner } = await openStandIn(CRASHING_QEMU);
    const opening = openSandbox(runner, { image: await runner.prepareImage(foreignImage()) });
    await expect(opening).rejects.toMatchObject({
      reason: 'emulator-crash',
      message: expect.stringContaining('8.2.2'),
    });
  });

  test('a sound emulator is tried once', async () => {
    const { runner, asked } = await openStandIn();
    const image = await runner.prepareImage(foreignImage());
    for (let count = 0; count < 2; count++) await openSandbox(runner, { image });
    expect(asked.filter((line) => line.startsWith('POST /containers/create'))).toHaveLength(3);
  });
});

describeContainerd('Docker 25 and later', () => {
  test("an image's own health check neither shortens nor lengthens a sandbox's life", async () => {
    const { tag, remove } = importBusybox({ host: testContainerdHost });
    onTestFinished(remove);
    const docker = new Docker({ socketPath: testContainerdHost.replace('unix://', ''), host: undefined });
    const Healthcheck = { Test: ['CMD', 'true'], StartPeriod: 600e9, StartInterval: 0.1e9, Timeout: 1e6 };
    const container = await docker.createContainer({ Image: tag, Cmd: ['true'], Healthcheck });
    const [repo, version] = `${tag}-checked`.split(':');
    await container.commit({ repo, tag: version }).finally(() => container.remove());
    onTestFinished(() => docker.getImage(`${tag}-checked`).remove());
    const runner = await closedAfterTest(openTestContainerd());
    const image = await runner.prepareImage(imageRequest({ kind: 'image', name: `${tag}-checked` }));
    const [long, short] = await Promise.all(
      [600, 2].map((lifetimeSeconds) => openSandbox(runner, { image, lifetimeSeconds })),
    );
    expect(await short.run('sleep 100')).toMatchObject({ ending: 'timeout' });
    expect(await long.run('echo alive')).toMatchObject({ stdout: 'alive\n' });
  });
});
