import { cp } from 'node:fs/promises';
import { basename, extname, isAbsolute, posix, relative } from 'node:path';
import type { Competition } from '../../competition/index.ts';
import {
  isFolder,
  isZip,
  MAX_PATCH_BYTES,
  PATCH_EXTENSION,
  readDropped,
  readLimited,
  readTree,
  withDraft,
  writeDropped,
} from '../../folder/index.ts';
import { applyPatch, changesBetween, renderDiff } from '../../formats/patch/index.ts';
import { InputError, listSome, plural } from '../../lib/index.ts';
import { openSource, type FileChange, type Source } from '../../model/index.ts';
import { builtFileTest } from './built-files.ts';

const CURE = 'Give a diff against the source, a repaired copy of its folder, or the one repaired file.';
const MOST_NAMED = 8;

export interface Fix {
  diff: Buffer;
  /** What the organizer might not expect of the diff. */
  notes: string[];
}

/** Copies a folder, a zip or one file to the folder `to`. */
export async function copySource(competition: Competition, from: string, to: string): Promise<Source> {
  if (isFolder(from)) {
    const way = relative(from, competition.folder);
    if (!way.startsWith('..') && !isAbsolute(way)) {
      throw new InputError('That folder holds the competition itself.', "Choose the program's own folder.");
    }
    const filter = (path: string): boolean => !/[\\/]\.git$/.test(path);
    await cp(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true, filter });
  } else writeDropped(to, await readDropped(from));
  const tree = isFolder(to) ? await readTree(to, competition.blobs) : [];
  if (tree.length === 0) throw new InputError('The source has no files.', "Choose the program's own folder.");
  return openSource(competition.blobs, tree);
}

function namesOf(changes: readonly FileChange[]): string {
  const paths = changes.map(({ path }) => path);
  return listSome(paths, MOST_NAMED);
}

function fixFromCopy(source: Source, repaired: Source, artifacts: readonly string[]): Fix {
  const changes = changesBetween(source, repaired);
  const isBuilt = builtFileTest(changes, source, artifacts);
  const [built, kept] = [changes.filter(isBuilt), changes.filter((change) => !isBuilt(change))];
  const deleted = kept.filter(({ after }) => after === null);
  const notes = [
    built.length > 0 && `The reference leaves out ${plural(built.length, 'built file')}: ${namesOf(built)}.`,
    deleted.length > 0 && `The reference deletes what the repaired copy lacks: ${namesOf(deleted)}.`,
  ];
  return { diff: renderDiff(kept), notes: notes.filter((note) => note !== false) };
}

/** A lone file takes the place of the source's file of that name, or else of its only file of that type. */
function fixFromFile(source: Source, name: string, content: Buffer): Fix {
  const paths = source.tree.flatMap(({ kind, path }) => (kind === 'file' ? path : []));
  const named = paths.filter((path) => posix.basename(path).normalize('NFC') === name.normalize('NFC'));
  if (named.length === 0 && (PATCH_EXTENSION.test(name) || /^(@@ |diff |--- )/m.test(content.toString('latin1'))))
    return { diff: content, notes: [] };
  const [path, rival] = named.length > 0 ? named : paths.filter((each) => extname(each) === extname(name));
  const before = path === undefined ? null : source.read(path);
  if (path === undefined || before === null || rival !== undefined) {
    const cause = named.length > 1 ? `The source has several files called ${name}.` : `The source has no file ${name}.`;
    throw new InputError(cause, CURE);
  }
  return {
    diff: renderDiff(before.content.equals(content) ? [] : [{ path, before, after: { ...before, content } }]),
    notes: named.length > 0 ? [] : [`${name} was taken for the repaired ${path}.`],
  };
}

/** Makes a reference of a diff, a repaired copy of the source or one repaired file. */
export async function readFix(
  competition: Competition,
  fix: string,
  source: Source,
  artifacts: readonly string[],
): Promise<Fix> {
  const read =
    isFolder(fix) || isZip(fix)
      ? await withDraft(competition.folder, async (copy) =>
          fixFromCopy(source, await copySource(competition, fix, copy), artifacts),
        )
      : fixFromFile(source, basename(fix), readLimited(fix, MAX_PATCH_BYTES));
  const result = applyPatch(read.diff, source, { strict: false });
  if (result.status === 'empty') throw new InputError(['The fix changes nothing.', ...read.notes].join(' '), CURE);
  if (result.status === 'refused') throw new InputError(`The fix does not apply. ${result.failure.message}`, CURE);
  return read;
}
