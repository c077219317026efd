import { compareText } from '../../../lib/index.ts';
import type { FileChange, FileState, Source, TreeEntry } from '../../../model/index.ts';

export function sameState(a: FileState | null, b: FileState | null): boolean {
  if (a === null || b === null) return a === b;
  return a.kind === b.kind && a.executable === b.executable && a.content.equals(b.content);
}

function identity(entry: TreeEntry): string | undefined {
  if (entry.kind === 'folder') return undefined;
  return entry.kind === 'link' ? `link ${entry.target}` : `file ${entry.executable} ${entry.blob}`;
}

/** Reads only the files that differ. Times and empty folders are no change, as a diff cannot carry them. */
export function changesBetween(before: Source, after: Source): FileChange[] {
  const was = new Map(before.tree.map((entry) => [entry.path, identity(entry)]));
  const is = new Map(after.tree.map((entry) => [entry.path, identity(entry)]));
  return [...new Set([...was.keys(), ...is.keys()])]
    .filter((path) => was.get(path) !== is.get(path))
    .sort(compareText)
    .map((path) => ({ path, before: before.read(path), after: after.read(path) }));
}
