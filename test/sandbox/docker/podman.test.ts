import { once } from 'node:events';
import { createServer } from 'node:net';
import Docker from 'dockerode';
import { expect, onTestFinished, test } from 'vitest';
import { containerOptions } from '../../../src-main/sandbox/docker/container-options.ts';
import { podmanFlaw, podmanLimits } from '../../../src-main/sandbox/docker/connection/podman.ts';
import { startAttached } from '../../../src-main/sandbox/docker/docker-container.ts';
import { podmanSpec } from '../../../src-main/sandbox/docker/podman/container-spec.ts';
import { requireLimits } from '../../../src-main/sandbox/docker/required-limits.ts';
import { findStopCause } from '../../../src-main/sandbox/docker/stop-cause.ts';
import { meterOptions } from '../../../src-main/sandbox/docker/storage/disk-meter.ts';
import { smallSpec } from '../../../src-main/sandbox/small-spec.ts';
import { KilledUnexplained } from '../../../src-main/sandbox/supervision/container.ts';

// What these stand-ins cannot show, `npm run test:guest` shows on the real engines.

const info = { NCPU: 4, CgroupVersion: '2', MemoryLimit: true, CpuCfsQuota: true, PidsLimit: true };
const image = { id: 'sha256:1', name: 'one', arch: 'x86_64', emulated: false };
const answering = (answer: object) => ({ modem: { dial: (_, done) => done(null, answer) } });

test("every option of a sandbox has a counterpart on Podman, and one that has none isn't dropped", () => {
  const disk = { paths: ['/tmp'], sizeBytes: 1 };
  const spec = {
    ...smallSpec(image),
    folders: [],
    cpus: 1.5,
    gpus: 2,
    lifetimeSeconds: 90,
    writableImageBytes: 1,
    disk,
  };
  const plan = { name: 'a', mainName: 'a', mainVolumes: [], image, config: { env: [], volumes: [] }, account: null };
  const options = containerOptions({ info }, spec, plan);
  expect(podmanSpec(options)).toMatchObject({
    timeout: 90,
    resource_limits: { cpu: { quota: 150_000, period: 100_000 }, memory: { swap: spec.memoryBytes } },
    devices: [{ path: 'nvidia.com/gpu=0' }, { path: 'nvidia.com/gpu=1' }],
  });
  expect(podmanSpec(meterOptions(options, disk))).toMatchObject({ timeout: 0, no_new_privileges: true });
  expect(() => podmanSpec({ HostConfig: { BlkioWeight: 10 } })).toThrow('BlkioWeight');
});

test.each([
  ['without the cpu controller', 'systemd', ['memory', 'pids'], 'cannot limit CPU.'],
  ['without systemd', 'cgroupfs', ['cpu', 'memory', 'pids'], 'cannot limit memory, CPU, processes.'],
  ['with no controller', 'systemd', null, 'cannot limit memory, CPU, processes.'],
])('rootless Podman %s is refused', async (_, cgroupManager, cgroupControllers, words) => {
  const limits = await podmanLimits(
    answering({ host: { cgroupVersion: 'v2', cgroupManager, cgroupControllers, security: { rootless: true } } }),
  );
  expect(() => requireLimits({ address: 'here', info: { ...info, ...limits } })).toThrow(words);
});

test.each([
  ['3.4.4', '2', 'crun', expect.stringContaining('too old')],
  ['5.4.2', '1', 'crun', expect.stringContaining('runc')],
  ['5.4.2', '1', 'runc', null],
  ['5.4.2', '2', 'crun', null],
])('the flaw of Podman %s on cgroup v%s with %s', (ServerVersion, CgroupVersion, DefaultRuntime, flaw) => {
  expect(podmanFlaw({ ServerVersion, CgroupVersion, DefaultRuntime })).toEqual(flaw);
});

test("a kill that the engine missed is left to the tries, and is never simply the organizer's fault", async () => {
  const stopped = (ExitCode: number, isPastLifetime = false, StoppedByUser = false) => {
    const engine = { info: { ...info, BuildahVersion: '1' }, docker: answering({ State: { StoppedByUser } }) };
    const container = { inspect: async () => ({ State: { Status: 'exited', ExitCode, OOMKilled: false } }) };
    return findStopCause(engine, container, isPastLifetime).catch((error: unknown) => error);
  };
  expect(await stopped(137)).toBeInstanceOf(KilledUnexplained);
  expect(await stopped(137, false, true)).toMatchObject({ message: expect.stringContaining('from outside') });
  expect([await stopped(-1, true), await stopped(-1)]).toMatchObject(['expired', { reason: 'sandbox-lost' }]);
});

test('a refused attach leaves no connection open, which would keep the command from exiting', async () => {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const closed = once(server, 'connection').then(async ([socket]) => {
    await once(socket, 'data');
    socket.write('HTTP/1.1 500 Refused\r\nContent-Length: 20\r\n\r\n{"message":"rlimit"}');
    await new Promise((resolve) => socket.on('error', resolve).on('close', resolve));
  });
  const { modem } = new Docker({
    protocol: 'http',
    host: '127.0.0.1',
    port: server.address().port,
    socketPath: undefined,
  });
  const docker = { createContainer: async () => new Docker.Container(modem, 'one') };
  await expect(startAttached({ docker, info }, image, {})).rejects.toThrow('could not attach to a container: rlimit');
  await closed;
});
