// Builds the images of the tests and of the bundled competition on the rig's engine: npm run ts -- test/rig/images.ts
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { parse } from 'yaml';
import { z } from 'zod';
import { parseArchitecture } from '../../src-main/model/architecture.ts';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';
import { BlobStore } from '../../src-main/store/blob-store.ts';
import { SHARED_IMAGES } from '../support/engines/images.ts';
import { hasDocker, testDockerHost } from '../support/engines/rig.ts';

if (!hasDocker) throw new Error('Set PATCHCOURT_TEST_DOCKER_HOST to what test/rig/docker.sh prints.');

const casesFolder = join(import.meta.dirname, '../../cases');
const caseSchema = z.object({ packages: z.array(z.string()).optional(), arch: z.string().default('') });
const ofCases = readdirSync(casesFolder, { recursive: true, encoding: 'utf8' })
  .filter((path) => /(^|[\\/])case\.yaml$/.test(path))
  .map((path) => caseSchema.parse(parse(readFileSync(join(casesFolder, path), 'utf8'))))
  .flatMap(({ packages, arch }) => (packages ? [{ packages, arch: parseArchitecture(arch) }] : []));
const wanted = new Map(
  [...SHARED_IMAGES, ...ofCases].map((image) => {
    const arch = image.arch ?? parseArchitecture(process.arch);
    return [`${image.packages.toSorted().join(' ')} for ${arch}`, image];
  }),
);

const runner = await openRunner('docker', { owner: 'rig', dockerHost: testDockerHost });
const blobs = new BlobStore(mkdtempSync(join(tmpdir(), 'patchcourt-rig-')));
const { signal } = new AbortController();

async function prepare(title: string, { packages, arch }: (typeof ofCases)[number]) {
  const startedMs = performance.now();
  const request = { arch, blobs, signal, onProgress: () => undefined };
  const image = await runner.prepareImage({ ...request, source: { kind: 'packages', packages } });
  if (image.emulated && packages.includes('gcc'))
    await runner.prepareImage({ ...request, source: { kind: 'native-compilers', base: image.id } });
  console.log(`${title}: ${Math.round((performance.now() - startedMs) / 1000)} s`);
}

try {
  const limit = pLimit(2);
  await Promise.all([...wanted].map(([title, image]) => limit(prepare, title, image)));
} finally {
  await runner.close();
  rmSync(blobs.folder, { recursive: true, force: true });
}
