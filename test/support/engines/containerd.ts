import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe } from 'vitest';
import type { Architecture } from '../../../src-main/model/architecture.ts';
import { openRunner } from '../../../src-main/sandbox/runners/runners.ts';
import { BlobStore } from '../../../src-main/store/blob-store.ts';
import { imageRequest } from '../../sandbox/harness.ts';
import { openTestDocker } from './engines.ts';
import { lacks, testContainerdHost, testDockerHost } from './rig.ts';

export const describeContainerd = (name: string, body: () => void) =>
  describe.skipIf(lacks('containerd', name))(name, body);

export function openTestContainerd(owner = `test-${randomUUID()}`) {
  return openRunner('docker', { owner, dockerHost: testContainerdHost });
}

export function copyImage(name: string, from: string, to: string) {
  execFileSync('bash', ['-eo', 'pipefail', '-c', 'docker -H "$1" save "$0" | docker -H "$2" load -q', name, from, to]);
}

/** Brings an image of the classic engine over, which is quicker than making it again. */
export async function bringPackagesImage(packages: string[], arch: Architecture | null) {
  const request = imageRequest(
    { kind: 'packages', packages },
    arch,
    new BlobStore(mkdtempSync(join(tmpdir(), 'patchcourt-test-'))),
  );
  const [classic, containerd] = [await openTestDocker(), await openTestContainerd()];
  const { name } = await classic.prepareImage(request);
  if (!(await containerd.hasImage(request))) copyImage(name, testDockerHost, testContainerdHost);
  rmSync(request.blobs.folder, { recursive: true });
  await Promise.all([classic.close(), containerd.close()]);
}
