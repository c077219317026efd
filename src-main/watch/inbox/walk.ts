import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { isSystemLitter } from '../../folder/index.ts';
import { codeOf, InputError } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';
import { inFolder } from '../no-links.ts';

const MOST_ENTRIES = 20_000;
const MOST_MIB = 512;
const DEEPEST = 50;

export interface FoundFile {
  /** From the team's inbox, with forward slashes. */
  path: string;
  /** Where to open it. It holds only during the visit. */
  location: string;
  stats: Stats;
}

/** A team's name for a file, fit to stand in a line of text. */
export function quoted(name: string): string {
  return `"${name.slice(0, 200).replace(/\p{C}/gu, '\ufffd')}"`;
}

function refusalFor(error: unknown, path: string): unknown {
  const code = codeOf(error);
  if (code === 'EACCES' || code === 'EPERM')
    return new InputError(`The judge may not read ${quoted(path)}.`, 'Make it readable.');
  if (code === 'ENAMETOOLONG' || (code === 'ENOENT' && path.includes('\ufffd')))
    return new InputError(`The name ${quoted(path)} is too long, or is not UTF-8.`, 'Rename it.');
  return error;
}

/** Visits the plain files under these names of a held folder, in order. What the team must mend is an `InputError`. */
export function walkFiles(held: string, names: readonly string[], visit: (file: FoundFile) => void): void {
  const totals = { entries: 0, bytes: 0 };
  const tooLarge = (cause: string): InputError => new InputError(cause, 'Take out what is not needed.');

  function step(location: string, path: string, depth: number): void {
    const stats = lstatSync(location);
    if (++totals.entries > MOST_ENTRIES) throw tooLarge(`It has more than ${MOST_ENTRIES} files and folders.`);
    if (depth > DEEPEST) throw tooLarge(`Its folders are nested more than ${DEEPEST} deep.`);
    if (stats.isDirectory())
      return inFolder(location, (inner) => walk(inner, readdirSync(inner).sort(), `${path}/`, depth + 1));
    if (stats.isSymbolicLink() || stats.nlink > 1)
      throw new InputError(`${quoted(path)} is a link, and links are not followed.`, 'Put a copy in its place.');
    if (!stats.isFile()) throw new InputError(`${quoted(path)} is a pipe, a socket or a device.`, 'Take it out.');
    if ((totals.bytes += stats.size) > MOST_MIB * MIB) throw tooLarge(`It holds more than ${MOST_MIB} MiB.`);
    visit({ path, location, stats });
  }

  function walk(folder: string, children: readonly string[], prefix: string, depth: number): void {
    for (const name of children) {
      if (name === '.git' || isSystemLitter(name)) continue;
      try {
        step(join(folder, name), prefix + name, depth);
      } catch (error) {
        throw refusalFor(error, prefix + name);
      }
    }
  }

  walk(held, names, '', 0);
}

/** The team moved or replaced something in mid-walk. The next look sees how it ended. */
export function hasMoved(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'ELOOP'].includes(codeOf(error) ?? '');
}
