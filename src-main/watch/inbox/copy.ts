import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, InputError, type Hash } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';
import { withFile } from '../no-links.ts';
import type { Upload } from './uploads.ts';
import { quoted, walkFiles, type FoundFile } from './walk.ts';

const ZIP_START = Buffer.from('PK\x03\x04', 'latin1');
const ZIP_END = Buffer.from('PK\x05\x06', 'latin1');
const ZIP_END_BYTES = 22;
const LONGEST_ZIP_COMMENT = 0xffff;

function readAt(descriptor: number, position: number, length: number): Buffer {
  const buffer = Buffer.alloc(length);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
}

/** A zip ends with the record of its directory. A file that never began as a zip is not cut, but bad. */
function isCutZip(descriptor: number, size: number): boolean {
  const head = readAt(descriptor, 0, ZIP_START.length);
  // Some clients make the file at its full size first, filled with zeros.
  if (!head.equals(ZIP_START.subarray(0, head.length)) && head.some((byte) => byte !== 0)) return false;
  const tailBytes = Math.min(size, ZIP_END_BYTES + LONGEST_ZIP_COMMENT);
  const tail = readAt(descriptor, size - tailBytes, tailBytes);
  const end = tail.lastIndexOf(ZIP_END);
  const afterRecord = end + ZIP_END_BYTES;
  return end < 0 || afterRecord > tail.length || afterRecord + tail.readUInt16LE(afterRecord - 2) !== tail.length;
}

/** The path of a zip that lacks its end. Other zips inside a folder may be an agent's data, and are not looked at. */
export function findCutZip(held: string, { members }: Upload): string | null {
  let cut: string | null = null;
  walkFiles(held, members, ({ path, location, stats }) => {
    const isOpened = /^[^/]*\.zip$|^[^/]*\/agent-submission\.zip$/i.test(path);
    if (isOpened && withFile(location, stats, (descriptor) => isCutZip(descriptor, stats.size))) cut ??= path;
  });
  return cut;
}

function create(target: string, { path, stats }: FoundFile): void {
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, '', { flag: 'wx', mode: stats.mode & 0o100 ? 0o755 : 0o644 });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
    throw new InputError(`${quoted(path)} differs from another name only in letter case.`, 'Rename one of them.');
  }
}

/** Returns the hash of the names and the bytes. The caller must check that the upload has not changed meanwhile. */
export function copyUpload(held: string, { members }: Upload, folder: string): Hash {
  const digest = createHash('sha256');
  walkFiles(held, members, (file) => {
    const { path, location, stats } = file;
    const target = join(folder, path);
    digest.update(JSON.stringify([path, stats.size]));
    create(target, file);
    withFile(location, stats, (descriptor) => {
      for (let at = 0; at < stats.size; at += 8 * MIB) {
        const chunk = readAt(descriptor, at, Math.min(8 * MIB, stats.size - at));
        digest.update(chunk);
        appendFileSync(target, chunk);
      }
    });
  });
  return digest.digest('hex');
}
