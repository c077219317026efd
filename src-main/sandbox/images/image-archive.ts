import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pack } from 'tar-stream';
import { DEBIAN_ARCHITECTURE, type Architecture } from '../../model/index.ts';

export const SYSTEM_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

/** A one-layer image as `docker load` reads it. Importing would be shorter, but Engine 20.10 then ignores the platform. */
export async function imageArchive(layer: string, tag: string, arch: Architecture): Promise<Readable> {
  const digest = createHash('sha256');
  for await (const chunk of createReadStream(layer) as AsyncIterable<Buffer>) digest.update(chunk);
  const config = {
    architecture: DEBIAN_ARCHITECTURE[arch],
    os: 'linux',
    config: { Env: [`PATH=${SYSTEM_PATH}`] },
    rootfs: { type: 'layers', diff_ids: [`sha256:${digest.digest('hex')}`] },
  };
  const archive = pack();
  const manifest = [{ Config: 'config.json', RepoTags: [tag], Layers: ['layer.tar'] }];
  archive.entry({ name: 'manifest.json' }, JSON.stringify(manifest));
  archive.entry({ name: 'config.json' }, JSON.stringify(config));
  const sink = archive.entry({ name: 'layer.tar', size: (await stat(layer)).size }, () => archive.finalize());
  createReadStream(layer)
    .on('error', (error) => archive.destroy(error))
    .pipe(sink);
  return Readable.from(archive);
}
