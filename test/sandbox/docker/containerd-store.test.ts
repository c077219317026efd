import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { hashImageRequest, pinImages } from '../../../src-main/competition/frozen/pinned-runner.ts';
import {
  bringPackagesImage,
  copyImage,
  describeContainerd,
  openTestContainerd,
} from '../../support/engines/containerd.ts';
import { openTestDocker } from '../../support/engines/engines.ts';
import { C, MINIMAL, PYTHON } from '../../support/engines/images.ts';
import { loadPlatforms } from '../../support/engines/oci-archive.ts';
import { freePort, startServer } from '../../support/engines/remote-engines.ts';
import { testContainerdHost, testDockerHost } from '../../support/engines/rig.ts';
import { scratchBlobs, scratchFolder, sourceOf } from '../../support/files/scratch.ts';
import { confinement } from '../confinement.ts';
import { conformance } from '../conformance.ts';
import { closedAfterTest, imageRequest, openSandbox } from '../harness.ts';

const docker = (...args: string[]) =>
  execFileSync('docker', ['-H', testContainerdHost, ...args])
    .toString()
    .trim();
const named = (name: string, arch) => imageRequest({ kind: 'image', name }, arch);

function removeAfterTest(name: string, host = testContainerdHost) {
  onTestFinished(() => void spawnSync('docker', ['-H', host, 'rmi', name]));
  return name;
}

async function setUp(architectures = ['amd64', 'arm64'], registry = 'docker.io') {
  const name = removeAfterTest(`${registry}/patchcourt-test/platforms:${randomUUID()}`);
  const ids = loadPlatforms(testContainerdHost, name, architectures);
  const runner = await closedAfterTest(openTestContainerd());
  const printed = async (image, script: string) => (await (await openSandbox(runner, { image })).run(script)).stdout;
  async function build(Dockerfile: string) {
    const blobs = scratchBlobs();
    const context = sourceOf({ Dockerfile, large: 'x'.repeat(5 << 20) }, blobs).tree;
    const image = await runner.prepareImage(
      imageRequest({ kind: 'dockerfile', dockerfile: 'Dockerfile', context }, 'aarch64', blobs),
    );
    removeAfterTest(image.name);
    return image;
  }
  return { name, ids, runner, printed, build };
}

describeContainerd('the containerd image store', () => {
  beforeAll(async () => {
    for (const [packages, arch] of [
      [C, null],
      [PYTHON, null],
      [C, 'aarch64'],
      [MINIMAL, 'riscv64'],
    ] as const)
      await bringPackagesImage(packages, arch);
  });
  conformance(openTestContainerd);
  confinement(openTestContainerd);

  test('one name gives each architecture its own image', async () => {
    const { name, ids, runner, printed } = await setUp();
    for (const [arch, spelling] of [
      ['aarch64', 'arm64'],
      ['x86_64', 'amd64'],
    ]) {
      const image = await runner.prepareImage(named(name, arch));
      expect([image.id, await printed(image, 'cat /arch; echo " $PATH"')]).toEqual([
        ids[spelling],
        `${spelling} /bin:/${spelling}\n`,
      ]);
    }
  });

  test('an image that lacks the platform is not pulled over', async () => {
    const { name, runner } = await setUp();
    await expect(runner.prepareImage(named(name, 'riscv64'))).rejects.toMatchObject({
      reason: 'image-unavailable',
      message: expect.stringContaining('is for x86_64 and aarch64, not riscv64'),
    });
  });

  test("BuildKit builds for a foreign platform, on a base named by Patchcourt's id, with the user's proxy", async () => {
    const { name, runner, printed, build } = await setUp();
    const proxies = { default: { httpsProxy: 'http://proxy.test:3128' } };
    vi.stubEnv('DOCKER_CONFIG', scratchFolder({ 'config.json': JSON.stringify({ proxies }) }));
    onTestFinished(() => void vi.unstubAllEnvs());
    const { id } = await runner.prepareImage(named(name, 'aarch64'));
    const image = await build(
      `FROM ${id} AS first\nFROM first\nCOPY large /\nRUN --network=none <<END\necho " $HTTPS_PROXY $(wc -c </large)" >>/arch\nEND\n`,
    );
    expect([image.arch, await printed(image, 'cat /arch')]).toEqual([
      'aarch64',
      'arm64 http://proxy.test:3128 5242880\n',
    ]);
  });

  test('a failed build gives its status and what it printed', async () => {
    const { name, build } = await setUp();
    const fault = await build(`FROM ${name}\nRUN --network=none echo ERROR: no-$((6 * 7)); exit 86`).catch(
      (error) => error,
    );
    const [verdict, ...said] = fault.message.split('\n');
    expect([fault.reason, verdict]).toEqual(['image-unavailable', expect.stringMatching(/code: 86$/)]);
    expect(said.filter((line) => line.startsWith('ERROR'))).toEqual(['ERROR: no-42']);
  });

  test("pulls with the user's login, and adds a second platform to the name", async () => {
    const port = await freePort();
    const registry = `127.0.0.1:${port}`;
    // The password is sesame.
    const store = scratchFolder({ htpasswd: 'ada:$2b$04$gg0ZMy1daEHCGuYSdmcPO.PWGTa/v8ci1bZbX/9s65gadw6e2RAuC\n' });
    const script = join(import.meta.dirname, '../../rig/registry.sh');
    const server = await startServer(script, [store, String(port), testContainerdHost], 'listening on');
    onTestFinished(() => void server.kill());
    const login = scratchFolder({
      'config.json': JSON.stringify({ auths: { [registry]: { auth: btoa('ada:sesame') } } }),
    });
    const { name, ids, runner, printed, build } = await setUp(undefined, registry);
    docker('--config', login, 'push', '-q', name);
    docker('rmi', name);

    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('DOCKER_CONFIG', scratchFolder());
    await expect(runner.prepareImage(named(name, 'x86_64'))).rejects.toMatchObject({ reason: 'image-unavailable' });
    vi.stubEnv('DOCKER_CONFIG', login);
    const { id, engineId } = await runner.prepareImage(named(name, 'x86_64'));
    onTestFinished(() => void spawnSync('docker', ['-H', testContainerdHost, 'rmi', '--force', engineId]));
    expect(id).toBe(ids.amd64);
    expect(await printed(await build(`FROM ${name}\nLABEL built=yes`), 'cat /arch')).toBe('arm64');
    expect((await runner.prepareImage(named(name, 'aarch64'))).id).toBe(ids.arm64);
    expect((await runner.prepareImage(named(name, 'x86_64'))).id).toBe(ids.amd64);
  });

  test('a pin holds from one store to the other and back, and after the name has moved', async () => {
    const { name, ids } = await setUp(['amd64']);
    const request = named(name, 'x86_64');
    const drift = [];
    const pinnedId = async (opening, id: string) => {
      const pins = [{ request: hashImageRequest(request), name, id }];
      const runner = pinImages(await closedAfterTest(opening), pins, (each) => drift.push(each));
      const image = await runner.prepareImage(request);
      expect((await (await openSandbox(runner, { image })).run('cat /arch')).stdout).toBe('amd64');
      await runner.close();
      return image.id;
    };
    const pinOfVersion1 = docker('inspect', '--format', '{{.Id}}', name);
    expect(await pinnedId(openTestContainerd(), pinOfVersion1)).toBe(pinOfVersion1);
    copyImage(name, testContainerdHost, testDockerHost);
    removeAfterTest(name, testDockerHost);
    expect(await pinnedId(openTestDocker(), ids.amd64)).toBe(ids.amd64);
    docker('rmi', name);
    copyImage(name, testDockerHost, testContainerdHost);
    expect([await pinnedId(openTestContainerd(), ids.amd64), drift]).toEqual([ids.amd64, []]);

    docker('tag', name, removeAfterTest(`${name}-kept`));
    loadPlatforms(testContainerdHost, name, ['amd64']);
    expect([await pinnedId(openTestContainerd(), ids.amd64), drift.length]).toEqual([ids.amd64, 1]);
  });
});
