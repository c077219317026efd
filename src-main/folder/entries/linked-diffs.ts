import { statSync } from 'node:fs';
import type { LinkReader } from '../files/dropped.ts';
import { listTree } from '../files/read-tree.ts';
import { readLimited } from '../files/saved-text.ts';
import { MAX_PATCH_BYTES, PATCH_EXTENSION } from './read-patches.ts';

/** The diffs that a link leads to, and no other file. Only for a dry run, whose sender chose the folder. */
export const readLinkedDiffs: LinkReader = (link) => {
  const target = statSync(link.file, { throwIfNoEntry: false });
  const inFolder = (target?.isDirectory() ? listTree(link.file) : []).flatMap(({ kind, path, file }) =>
    kind === 'file' ? { path: `${link.path}/${path}`, file } : [],
  );
  return (target?.isFile() ? [link] : inFolder)
    .filter(({ path }) => PATCH_EXTENSION.test(path))
    .map(({ path, file }) => ({ path, content: readLimited(file, MAX_PATCH_BYTES), executable: false }));
};
