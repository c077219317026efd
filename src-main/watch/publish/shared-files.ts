import { lstatSync, mkdirSync, readdirSync, readFileSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf, writeAtomically } from '../../lib/index.ts';
import { inFolder, withFile } from '../no-links.ts';

/** By name, in the order of writing. Null removes the file. Every name is the judge's own, and has no folder in it. */
export type SharedFiles = Record<string, string | Buffer | null>;

/** What `writeAtomically` leaves behind when it is killed. */
const LEFT_DRAFT = /^\.[\w.-]+\.[0-9a-f-]{36}\.tmp$/;

function put(path: string, content: Buffer | null): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (content === null) return stats && unlinkSync(path);
  // An unchanged file is left alone, so that a synced drive or git sees only news.
  const mayBeSame = stats?.isFile() === true && stats.size === content.length;
  if (mayBeSame && withFile(path, stats, (descriptor) => readFileSync(descriptor).equals(content))) return;
  // A rename replaces a link, and does not write through it.
  writeAtomically(path, content);
}

/** Writes into a folder that others may have tampered with. Returns what failed, since one file must not stop the rest. */
export function writeShared(folder: string, files: SharedFiles): string[] {
  if (lstatSync(folder, { throwIfNoEntry: false }) === undefined) mkdirSync(folder);
  return inFolder(folder, (held) => {
    const drafts = readdirSync(held).flatMap((name) => (LEFT_DRAFT.test(name) ? [[name, null] as const] : []));
    return [...drafts, ...Object.entries(files)].flatMap(([name, content]) => {
      try {
        put(join(held, name), typeof content === 'string' ? Buffer.from(content) : content);
        return [];
      } catch (error) {
        return `${name} cannot be written (${codeOf(error) ?? messageOf(error)}).`;
      }
    });
  });
}
