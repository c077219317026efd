import { join } from 'node:path';
import { openRunner } from '../../../src-main/sandbox/runners/runners.ts';
import { BlobStore } from '../../../src-main/store/blob-store.ts';
import { C, MINIMAL, PYTHON } from './images.ts';
import { hasDocker, testDockerHost } from './rig.ts';

/** Builds the images of the conformance and confinement suites on the rig's engine, and gives their names. */
export async function prepareSuiteImages(home: string, { withNativeCompilers = false } = {}) {
  if (!hasDocker) throw new Error('Set PATCHCOURT_TEST_DOCKER_HOST to what test/rig/docker.sh prints.');
  const docker = await openRunner('docker', { owner: 'rig', dockerHost: testDockerHost });
  const request = {
    blobs: new BlobStore(join(home, 'blobs')),
    signal: new AbortController().signal,
    onProgress: () => {},
  };
  const names: string[] = [];
  for (const [packages, arch] of [
    [C, 'x86_64'],
    [C, 'aarch64'],
    [PYTHON, 'x86_64'],
    [MINIMAL, 'riscv64'],
  ] as const) {
    const { id, name, emulated } = await docker.prepareImage({
      ...request,
      source: { kind: 'packages', packages },
      arch,
    });
    names.push(name);
    if (withNativeCompilers && emulated && packages === C)
      names.push(
        (await docker.prepareImage({ ...request, source: { kind: 'native-compilers', base: id }, arch })).name,
      );
  }
  return names;
}
