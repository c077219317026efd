import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { join, sep } from 'node:path';
import { InputError } from '../../lib/index.ts';
import { MIB, sortTree, type Blobs, type Tree, type TreeEntry } from '../../model/index.ts';
import { describeSize } from '../problems.ts';

export interface TreeOptions {
  /** Leaves a file or a whole folder out. By default only `.git` and `.DS_Store` are left out. */
  skip?: (name: string, path: string) => boolean;
  maxFiles?: number;
  maxBytes?: number;
}

/** `path` is relative and has forward slashes; `file` is where it lies. Only empty folders are listed. */
export type Listed = { path: string; file: string } & (
  | { kind: 'file'; executable: boolean; bytes: number; modifiedMs: number }
  | { kind: 'link'; target: string }
  | { kind: 'folder' }
);

const MAX_FILES = 500_000;
const MAX_BYTES = 16 * 1024 * MIB;
const MAX_DEPTH = 100;

function isNeverSource(name: string): boolean {
  return name === '.git' || name === '.DS_Store';
}

/** Windows answers with backslashes, which would lead nowhere in a sandbox. */
export function readLinkTarget(link: string): string {
  return readlinkSync(link).replaceAll(sep, '/');
}

/** Walks a folder without reading a file or following a link, so that a limit is met quickly. */
export function listTree(folder: string, options: TreeOptions = {}): Listed[] {
  const { skip = isNeverSource, maxFiles = MAX_FILES, maxBytes = MAX_BYTES } = options;
  const listed: Listed[] = [];
  let totalBytes = 0;
  const refuse = (cause: string): InputError => new InputError(cause, 'Take out what is not needed.', { file: folder });

  function walk(parent: string, prefix: string, depth: number): void {
    if (depth > MAX_DEPTH) throw refuse(`Its folders are nested more than ${MAX_DEPTH} deep.`);
    for (const name of readdirSync(parent).sort()) {
      const place = { path: prefix + name, file: join(parent, name) };
      if (skip(name, place.path)) continue;
      const stats = lstatSync(place.file);
      if (stats.isDirectory()) {
        const before = listed.length;
        walk(place.file, `${place.path}/`, depth + 1);
        if (listed.length === before) listed.push({ ...place, kind: 'folder' });
      } else if (stats.isSymbolicLink()) {
        listed.push({ ...place, kind: 'link', target: readLinkTarget(place.file) });
      } else if (stats.isFile()) {
        const executable = (stats.mode & 0o100) !== 0;
        listed.push({ ...place, kind: 'file', executable, bytes: stats.size, modifiedMs: stats.mtimeMs });
        totalBytes += stats.size;
      } else throw new InputError('This is a pipe, a socket or a device.', 'Take it out.', { file: place.file });
      if (listed.length > maxFiles) throw refuse(`It has more than ${maxFiles} files.`);
      if (totalBytes > maxBytes) throw refuse(`It holds more than ${describeSize(maxBytes)}.`);
    }
  }

  walk(folder, '', 0);
  return listed;
}

/** Windows keeps no mode, so there a file that names its interpreter counts as executable. */
function looksExecutable(blobs: Blobs, stored: { blob: string; bytes: number }): boolean {
  return (
    process.platform === 'win32' && stored.bytes < 8 * MIB && blobs.read(stored.blob).toString('latin1', 0, 2) === '#!'
  );
}

/** Copies a folder into the blobs, byte for byte. */
export async function readTree(folder: string, blobs: Blobs, options: TreeOptions = {}): Promise<Tree> {
  const listed = listTree(folder, options);
  const times = new Set(listed.flatMap((item) => (item.kind === 'file' ? [item.modifiedMs] : [])));
  const ranks = new Map([...times].sort((a, b) => a - b).map((time, rank) => [time, rank]));
  const entries: TreeEntry[] = [];
  for (const item of listed) {
    const { path } = item;
    if (item.kind === 'folder') entries.push({ kind: 'folder', path });
    else if (item.kind === 'link') entries.push({ kind: 'link', path, target: item.target });
    else {
      const stored = await blobs.putFile(item.file);
      const executable = item.executable || looksExecutable(blobs, stored);
      entries.push({ kind: 'file', path, executable, ...stored, timeRank: ranks.get(item.modifiedMs) ?? 0 });
    }
  }
  return sortTree(entries);
}
