// Starts the rig's cluster, runs the tests of this folder against it, and removes it. Arguments go to vitest.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../src-main/lib/installation/assets.ts';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';
import { BlobStore } from '../../src-main/store/blob-store.ts';
import { C, MINIMAL, PYTHON } from '../support/engines/images.ts';
import { hasDocker, testDockerHost } from '../support/engines/rig.ts';

if (!hasDocker) throw new Error('Set PATCHCOURT_TEST_DOCKER_HOST to what test/rig/docker.sh prints.');

const home = mkdtempSync(join(tmpdir(), 'patchcourt-home-'));
const docker = await openRunner('docker', { owner: 'rig', dockerHost: testDockerHost });
const request = {
  blobs: new BlobStore(join(home, 'blobs')),
  signal: new AbortController().signal,
  onProgress: () => {},
};
const images = [];
for (const [packages, arch] of [
  [C, 'x86_64'],
  [C, 'aarch64'],
  [PYTHON, 'x86_64'],
  [MINIMAL, 'riscv64'],
] as const) {
  images.push((await docker.prepareImage({ ...request, source: { kind: 'packages', packages }, arch })).name);
}

const vitest = [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--config',
  'test/cluster/vitest.config.ts',
  ...process.argv.slice(2),
];
const { status } = spawnSync('test/rig/kubernetes.sh', [images.join(' '), process.execPath, ...vitest], {
  cwd: PACKAGE_ROOT,
  stdio: 'inherit',
  env: { ...process.env, PATCHCOURT_HOME: home },
});
rmSync(home, { recursive: true, force: true });
process.exitCode = status ?? 1;
