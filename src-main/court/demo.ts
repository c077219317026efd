import { createReadStream, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { createGunzip } from 'node:zlib';
import { readTar } from '../judge/untar.ts';
import { InputError } from '../model/errors.ts';
import { hashBytes } from '../model/hash.ts';
import { assetPath } from '../platform/assets.ts';
import { move } from '../platform/move.ts';
import { settingsFolder } from '../platform/user-folders.ts';

// One archive, because npm drops some of a source tree's files from a package.
const ARCHIVE = assetPath('demo.tar.gz');

async function readDemo(): Promise<Map<string, { content: Buffer; mode: number | undefined }>> {
  const files = new Map<string, { content: Buffer; mode: number | undefined }>();
  const reader = readTar(({ name, mode }, content) => void files.set(name, { content, mode }));
  for await (const chunk of createReadStream(ARCHIVE).pipe(createGunzip()) as AsyncIterable<Buffer>)
    await reader.write(chunk);
  if (!(await reader.finish()))
    throw new InputError('The bundled competition is damaged.', 'Install Patchcourt again.', { file: ARCHIVE });
  return files;
}

/** Where the console keeps its copy. Each version of the demo has its own. */
function defaultDemoFolder(): string {
  return join(settingsFolder(), `demo-${hashBytes(readFileSync(ARCHIVE)).slice(0, 8)}`);
}

/** Whether all that could run in this folder is ours, byte for byte. A marker file could be copied by anyone. */
export async function isBundledDemo(folder: string): Promise<boolean> {
  if (!existsSync(ARCHIVE)) return false;
  const demo = await readDemo();
  const found = ['cases', 'entries', 'rebuttals']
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

/** Copies the bundled competition. A copy that is already there is kept, with its results. */
export async function copyDemo(folder: string = defaultDemoFolder()): Promise<string> {
  const target = resolve(folder);
  const demo = await readDemo();
  if (existsSync(target) && readdirSync(target).length > 0) {
    const isEarlierCopy = [...demo.keys()].every((path) => existsSync(join(target, path)));
    if (isEarlierCopy) return target;
    throw new InputError('This folder holds other files.', 'Name a new or empty folder for the demo.', {
      file: folder,
    });
  }
  // Written aside first, so that a copy that was cut short is not taken for someone's files.
  const draft = join(dirname(target), `.patchcourt-demo-${process.pid}`);
  try {
    for (const [path, { content, mode }] of demo) {
      mkdirSync(dirname(join(draft, path)), { recursive: true });
      writeFileSync(join(draft, path), content, { mode });
    }
    mkdirSync(target, { recursive: true });
    for (const name of readdirSync(draft)) move(join(draft, name), join(target, name));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return target;
}
