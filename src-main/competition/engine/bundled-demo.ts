import { createReadStream, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { createGunzip } from 'node:zlib';
import { assetPath, InputError, readTar } from '../../lib/index.ts';

// One archive, because npm drops some of a source tree's files from a package.
export const DEMO_ARCHIVE = assetPath('demo.tar.gz');

export async function readDemo(): Promise<Map<string, { content: Buffer; mode: number | undefined }>> {
  const files = new Map<string, { content: Buffer; mode: number | undefined }>();
  const reader = readTar(({ name, mode }, content) => void files.set(name, { content, mode }));
  for await (const chunk of createReadStream(DEMO_ARCHIVE).pipe(createGunzip()) as AsyncIterable<Buffer>)
    await reader.write(chunk);
  if (!(await reader.finish()))
    throw new InputError('The bundled competition is damaged.', 'Install Patchcourt again.', { file: DEMO_ARCHIVE });
  return files;
}

/** Whether all that could run in this folder is ours, byte for byte. A marker file could be copied by anyone. */
export async function isBundledDemo(folder: string): Promise<boolean> {
  if (!existsSync(DEMO_ARCHIVE)) return false;
  const demo = await readDemo();
  const found = ['cases', 'entries', 'rebuttals', 'submissions']
    .filter((name) => existsSync(join(folder, name)))
    .flatMap((name) => readdirSync(join(folder, name), { recursive: true, withFileTypes: true }))
    .filter((entry) => !entry.isDirectory() && !['checksums.sha256', '.DS_Store'].includes(entry.name));
  return (
    found.length > 0 &&
    found.every((entry) => {
      const path = join(entry.parentPath, entry.name);
      return (
        entry.isFile() && demo.get(relative(folder, path).replaceAll(sep, '/'))?.content.equals(readFileSync(path))
      );
    })
  );
}
