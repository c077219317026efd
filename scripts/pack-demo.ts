import { createWriteStream, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { pack } from 'tar-stream';

/** The same files give the same archive, since the console names its copy of the demo by the archive's hash. */
export async function packDemo(folder: string, archivePath: string): Promise<void> {
  const archive = pack();
  for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const stats = statSync(join(folder, path));
    if (!stats.isFile() || path.split(sep).includes('.patchcourt')) continue;
    const content = readFileSync(join(folder, path));
    // A checkout on Windows has no executable bits.
    const mode =
      stats.mode & 0o100 || (process.platform === 'win32' && content.toString('latin1', 0, 2) === '#!') ? 0o755 : 0o644;
    archive.entry({ name: path.replaceAll(sep, '/'), mode, mtime: new Date(0) }, content);
  }
  archive.finalize();
  mkdirSync(dirname(archivePath), { recursive: true });
  await pipeline(archive, createGzip(), createWriteStream(archivePath));
}
