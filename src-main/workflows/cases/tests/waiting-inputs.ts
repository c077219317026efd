import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isLitter, listTree, readDropped, writeDropped } from '../../../folder/index.ts';
import { compareNatural, groupBy } from '../../../lib/index.ts';
import { SUITES, type SuiteName } from '../../../model/index.ts';

/** Outside the case's folder, so that inputs with no output yet break neither the case nor its seal. */
const WAITING_FOLDER = join('.patchcourt', 'waiting');

export interface DropFile {
  path: string;
  content: Buffer;
  /** Where it lies, if it is waiting. */
  file?: string;
}

/** The files that were dropped together, for one suite. */
export interface Drop {
  suite: SuiteName;
  files: DropFile[];
}

export interface WaitingInput {
  suite: SuiteName;
  path: string;
}

/** `paths` are files, folders or zips. */
export function readDrops(suite: SuiteName, paths: readonly string[]): Promise<Drop[]> {
  const isWanted = (name: string): boolean => !isLitter(name) && !name.startsWith('.');
  const read = async (path: string): Promise<Drop> => ({
    suite,
    files: (await readDropped(path)).filter((file) => file.path.split('/').every(isWanted)),
  });
  return Promise.all(paths.map(read));
}

export function waitingFolderOf(root: string, id: string): string {
  return join(root, WAITING_FOLDER, id);
}

/** Each drop gets a numbered folder, since two drops may well use the same names. */
export function keepInputs(root: string, id: string, drops: readonly Drop[]): void {
  for (const { suite, files } of drops) {
    const parent = join(waitingFolderOf(root, id), suite);
    const number = Math.max(0, ...(existsSync(parent) ? readdirSync(parent) : []).map((name) => Number(name) || 0)) + 1;
    writeDropped(
      join(parent, String(number)),
      files.map((file) => ({ ...file, executable: false })),
    );
  }
}

function listFiles(root: string, id: string): (WaitingInput & { drop: string; file: string })[] {
  return SUITES.flatMap((suite) => {
    const folder = join(waitingFolderOf(root, id), suite);
    return (existsSync(folder) ? listTree(folder, { skip: isLitter }) : [])
      .sort((a, b) => compareNatural(a.path, b.path))
      .flatMap(({ kind, path, file }) => {
        const [drop, ...inner] = path.split('/');
        return kind === 'file' && inner.length > 0
          ? { suite, drop: `${suite}/${drop}`, path: inner.join('/'), file }
          : [];
      });
  });
}

export function listWaiting(root: string, id: string): WaitingInput[] {
  return listFiles(root, id).map(({ suite, path }) => ({ suite, path }));
}

/** How many files wait, by case. */
export function countWaiting(root: string): Map<string, number> {
  const folder = join(root, WAITING_FOLDER);
  return new Map((existsSync(folder) ? readdirSync(folder) : []).map((id) => [id, listFiles(root, id).length]));
}

export function readWaiting(root: string, id: string): Drop[] {
  return [...groupBy(listFiles(root, id), ({ drop }) => drop).values()].flatMap((listed) => {
    const files = listed.map(({ path, file }) => ({ path, file, content: readFileSync(file) }));
    return listed.slice(0, 1).map(({ suite }) => ({ suite, files }));
  });
}

export function discardInputs(root: string, id: string): void {
  rmSync(waitingFolderOf(root, id), { recursive: true, force: true });
}
