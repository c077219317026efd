import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { compareText, hashBytes, InputError, writeAtomically, type Hash } from '../../lib/index.ts';
import { MIB, type Blobs, type CaseVersion } from '../../model/index.ts';
import { findChild, isFolder, isLitter, listFoldersIn, nameKey } from '../files/names.ts';
import { listTree, type Listed } from '../files/read-tree.ts';
import { readText } from '../files/saved-text.ts';

const SEAL_FILE = 'checksums.sha256';
const MAX_SEAL_BYTES = 128 * MIB;
// sha256sum would follow a link, so links go on lines that it takes for comments.
const LINK = '#link ';
const LINE = /^(#link )?(\\?)([0-9a-f]{64}) [ *](?:\.\/)?(.+)$/is;
const WITHHELD = /^(tests\/private\/|reference\.(diff|patch)$)/i;
/** The places where the reader follows a link of the organizer's, so the seal and the index must too. */
export const FOLLOWED_IN_CASE =
  /^(source|tests(\/(public|private))?|case\.ya?ml|reference\.(diff|patch)|failure\.log(\.gz)?|checksums\.sha256)$/i;

type Sums = Map<string, { isLink: boolean; hash: Hash }>;

export async function hashFile(path: string): Promise<Hash> {
  const digest = createHash('sha256');
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) digest.update(chunk);
  return digest.digest('hex');
}

function listSealed(folder: string, prefix: string): Listed[] {
  const skip = (name: string, path: string): boolean =>
    /^source\//i.test(prefix + path)
      ? name === '.git' || name === '.DS_Store'
      : isLitter(name) || nameKey(prefix + path) === SEAL_FILE;
  return listTree(folder, { skip }).flatMap((item): Listed[] => {
    const path = prefix + item.path;
    if (item.kind !== 'link' || !FOLLOWED_IN_CASE.test(path)) return [{ ...item, path }];
    if (isFolder(item.file)) return listSealed(item.file, `${path}/`);
    return [{ kind: 'file', path, file: item.file, executable: false, bytes: 0, modifiedMs: 0 }];
  });
}

async function sumCase(caseFolder: string, hashOf: (file: string) => Promise<Hash>): Promise<Sums> {
  const sums: Sums = new Map();
  for (const item of listSealed(caseFolder, '')) {
    if (item.kind === 'file') sums.set(item.path, { isLink: false, hash: await hashOf(item.file) });
    if (item.kind === 'link') sums.set(item.path, { isLink: true, hash: hashBytes(item.target) });
  }
  return sums;
}

function readSums(file: string): Sums {
  const sums: Sums = new Map();
  for (const [index, line] of readText(file, MAX_SEAL_BYTES).split('\n').entries()) {
    const [, link, escaped, hash, path] = LINE.exec(line) ?? [];
    if (hash !== undefined && path !== undefined) {
      const unescape = (_all: string, letter: string): string => ({ n: '\n', r: '\r' })[letter] ?? letter;
      sums.set(escaped ? path.replace(/\\(.)/g, unescape) : path, {
        isLink: link !== undefined,
        hash: hash.toLowerCase(),
      });
    } else if (line.trim() !== '' && !line.startsWith('#')) {
      const cure = 'Restore the file, or delete it and run `patchcourt check --seal`.';
      throw new InputError('This is not a line of sha256sum.', cure, { file, line: index + 1 });
    }
  }
  return sums;
}

/** Writes a case's checksums.sha256, which `sha256sum -c` can check too. Returns how many files it covers. */
export async function sealCase(folder: string, id: string): Promise<number> {
  const found = listFoldersIn(folder, 'cases').find(({ name }) => name === id);
  if (found === undefined) throw new InputError(`There is no case "${id}".`, 'Name a folder in cases/.');
  const sums = await sumCase(found.path, hashFile);
  const lines = [...sums]
    .sort(([a], [b]) => compareText(a, b))
    .map(([path, { isLink, hash }]) => {
      const escaped = path.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('\r', '\\r');
      return `${isLink ? LINK : ''}${escaped === path ? '' : '\\'}${hash}  ${escaped}\n`;
    });
  writeAtomically(findChild(found.path, SEAL_FILE)?.path ?? join(found.path, SEAL_FILE), lines.join(''));
  return sums.size;
}

/** Changed, added and removed files are all mismatches, apart from those that a kit withholds. */
export async function checkSeal(caseFolder: string, blobs: Blobs, isKit: boolean): Promise<CaseVersion['seal']> {
  const file = findChild(caseFolder, SEAL_FILE);
  if (file === null) return { status: 'unsealed', changed: [] };
  const comparable = (sums: Sums): Map<string, string> =>
    new Map([...sums].map(([path, { isLink, hash }]) => [path.normalize('NFC'), `${isLink} ${hash}`]));
  const sealed = comparable(readSums(file.path));
  const present = comparable(await sumCase(caseFolder, async (path) => (await blobs.putFile(path)).blob));
  const changed = [...new Set([...sealed.keys(), ...present.keys()])]
    .filter((path) => sealed.get(path) !== present.get(path) && !(isKit && WITHHELD.test(path) && !present.has(path)))
    .sort(compareText);
  return { status: changed.length === 0 ? 'intact' : 'mismatch', changed };
}
