import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, rm, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../lib/index.ts';
import { UPLOAD_PREFIX } from '../problems.ts';

/** A file or folder that the user chose or dropped. The page holds only its id, and so cannot name any other path. */
export interface Place {
  id: string;
  name: string;
}

interface UploadedFile {
  path: string;
  /** make and autotools depend on the order of a source's times. */
  modifiedMs?: number;
}

/** A browser tells no file modes, so a script or a program is known by its first bytes. */
async function looksExecutable(path: string): Promise<boolean> {
  const head = await text(createReadStream(path, { end: 3 }));
  return head.startsWith('#!') || head === '\x7fELF';
}

function lookUp(paths: Map<string, string>, id: string): string {
  const path = paths.get(id);
  if (path === undefined) throw new InputError('That file or folder is no longer at hand.', 'Choose or drop it again.');
  return path;
}

export class Places {
  readonly #paths = new Map<string, string>();
  readonly #uploads = new Map<string, string>();

  add(path: string, name: string = basename(path)): Place {
    const id = [...this.#paths].find(([, known]) => known === path)?.[0] ?? randomUUID();
    this.#paths.set(id, path);
    return { id, name };
  }

  /** The one file or folder that was chosen or dropped; for several, a folder that holds them. A zip stays a zip. */
  path(id: string): string {
    return lookUp(this.#paths, id);
  }

  async beginUpload(): Promise<string> {
    const id = randomUUID();
    this.#uploads.set(id, await mkdtemp(join(tmpdir(), UPLOAD_PREFIX)));
    return id;
  }

  async receive(
    upload: string,
    { path, modifiedMs }: UploadedFile,
    content: AsyncIterable<Uint8Array> | Uint8Array[],
  ): Promise<void> {
    const parts = path.split('/');
    const barred = process.platform === 'win32' ? /[\0\\:]/ : /\0/;
    if (parts.some((part) => part === '' || part === '.' || part === '..' || barred.test(part))) {
      throw new InputError(`"${path}" is not a path inside the dropped folder.`, 'Rename it and drop it again.');
    }
    const target = join(lookUp(this.#uploads, upload), ...parts);
    await mkdir(dirname(target), { recursive: true });
    await pipeline(content, createWriteStream(target));
    if (await looksExecutable(target)) await chmod(target, 0o755);
    if (modifiedMs !== undefined) await utimes(target, new Date(), new Date(modifiedMs));
  }

  async finishUpload(upload: string): Promise<Place> {
    const folder = lookUp(this.#uploads, upload);
    const [only, ...others] = await readdir(folder);
    if (only === undefined) throw new InputError('There were no files in what was dropped.', 'Drop it again.');
    return others.length === 0 ? this.add(join(folder, only)) : this.add(folder, `${others.length + 1} items`);
  }

  async removeUploads(): Promise<void> {
    await Promise.all([...this.#uploads.values()].map((folder) => rm(folder, { recursive: true, force: true })));
    this.#uploads.clear();
  }
}
