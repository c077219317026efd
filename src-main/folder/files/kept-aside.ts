import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { z } from 'zod';
import { compareText, InputError, moveAll, writeAtomically } from '../../lib/index.ts';
import { findChild, insidePath } from './names.ts';

const REMOVED_FOLDER = '.patchcourt/removed';
const RECORD_FILE = 'removed.json';

const recordSchema = z.object({
  kind: z.enum(['case', 'entry', 'test']),
  /** What the organizer calls it, such as the case's id. */
  name: z.string(),
  removedAt: z.iso.datetime(),
  /** Where its files lay, from the competition's folder. */
  paths: z.array(z.string().refine((path) => insidePath(path) === path && path !== '.')),
});

/** Something that was taken out of the competition's folder, and can be put back. */
export interface KeptAside extends z.infer<typeof recordSchema> {
  id: string;
}

/** Moves files or folders of the competition at `root` into `.patchcourt/removed/`. Nothing is deleted. */
export function keepAside(root: string, what: Pick<KeptAside, 'kind' | 'name'>, files: readonly string[]): KeptAside {
  const paths = files.map((file) => relative(root, file).split(sep).join('/'));
  const record = recordSchema.parse({ ...what, removedAt: new Date().toISOString(), paths });
  mkdirSync(join(root, REMOVED_FOLDER), { recursive: true });
  const kept = mkdtempSync(join(root, REMOVED_FOLDER, `${record.removedAt.replace(/[:.]/g, '-')}-`));
  writeAtomically(join(kept, RECORD_FILE), `${JSON.stringify(record, null, 2)}\n`);
  moveAll(paths.map((path) => [join(root, path), join(kept, path)]));
  return { ...record, id: basename(kept) };
}

/** Null if the record is damaged, or if its files are no longer beside it. */
function readRecord(root: string, id: string): KeptAside | null {
  const kept = join(root, REMOVED_FOLDER, id);
  try {
    const record = recordSchema.parse(JSON.parse(readFileSync(join(kept, RECORD_FILE), 'utf8')));
    for (const path of record.paths) lstatSync(join(kept, path));
    return { ...record, id };
  } catch {
    return null;
  }
}

/** What can be put back, newest first. */
export function listKeptAside(root: string, kind: KeptAside['kind']): KeptAside[] {
  const folder = join(root, REMOVED_FOLDER);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((id) => readRecord(root, id) ?? [])
    .filter((kept) => kept.kind === kind)
    .sort((a, b) => compareText(b.id, a.id));
}

export function findKeptAside(root: string, kind: KeptAside['kind'], id: string): KeptAside {
  const kept = listKeptAside(root, kind).find((each) => each.id === id);
  if (kept === undefined) throw new InputError(`That ${kind} is no longer kept aside.`, 'It may be back already.');
  return kept;
}

/** Undoes `keepAside`. It overwrites nothing: a name that has been taken meanwhile, in any letter case, refuses it. */
export function putBack(root: string, { id, kind, name, paths }: KeptAside): void {
  const kept = join(root, REMOVED_FOLDER, id);
  for (const target of paths.map((path) => join(root, path))) {
    if (existsSync(dirname(target)) && findChild(dirname(target), basename(target)) !== null)
      throw new InputError(`There is another ${kind} "${name}" by now.`, 'Remove that one first.');
  }
  moveAll(paths.map((path) => [join(kept, path), join(root, path)]));
  rmSync(kept, { recursive: true, force: true });
}
