import { execFileSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../../src-main/lib/programs.ts';
import { scratchFolder } from '../files/scratch.ts';

const tarOf = (folder: string) => execFileSync('tar', ['-C', folder, '-c', '.'], { maxBuffer: Infinity });

/**
 * Loads one name with several platforms, as a pull leaves it. Each holds this machine's BusyBox, whatever it claims,
 * and names its architecture in /arch and in its PATH. Returns the digest of each platform's configuration.
 */
export function loadPlatforms(host: string, name: string, architectures: string[]) {
  const layout = scratchFolder({ 'oci-layout': '{"imageLayoutVersion":"1.0.0"}' });
  mkdirSync(join(layout, 'blobs/sha256'), { recursive: true });
  function blob(type: string, content: object) {
    const bytes = Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content));
    const hex = createHash('sha256').update(bytes).digest('hex');
    writeFileSync(join(layout, 'blobs/sha256', hex), bytes);
    return { mediaType: `application/vnd.oci.image.${type}`, digest: `sha256:${hex}`, size: bytes.length };
  }
  const document = (type: string, fields: object) =>
    blob(type, { schemaVersion: 2, mediaType: `application/vnd.oci.image.${type}`, ...fields });
  const ids: Record<string, string> = {};
  const manifests = architectures.map((architecture) => {
    const root = scratchFolder({ arch: architecture, 'bin/.unique': randomUUID() });
    copyFileSync(findProgram('busybox'), join(root, 'bin/busybox'));
    for (const tool of execFileSync('busybox', ['--list'], { encoding: 'utf8' }).trim().split('\n'))
      if (tool !== 'busybox') symlinkSync('busybox', join(root, 'bin', tool));
    const layer = blob('layer.v1.tar', tarOf(root));
    const platform = { architecture, os: 'linux' };
    const rootfs = { type: 'layers', diff_ids: [layer.digest] };
    const config = blob('config.v1+json', { ...platform, config: { Env: [`PATH=/bin:/${architecture}`] }, rootfs });
    ids[architecture] = config.digest;
    return { ...document('manifest.v1+json', { config, layers: [layer] }), platform };
  });
  const index = { ...document('index.v1+json', { manifests }), annotations: { 'io.containerd.image.name': name } };
  writeFileSync(join(layout, 'index.json'), JSON.stringify({ schemaVersion: 2, manifests: [index] }));
  execFileSync('docker', ['-H', host, 'load', '-q'], { input: tarOf(layout) });
  return ids;
}
