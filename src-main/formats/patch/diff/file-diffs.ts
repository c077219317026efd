import { compareText } from '../../../lib/index.ts';
import type { FileChange, FileState } from '../../../model/index.ts';
import { PATCH_LIMITS } from '../limits.ts';
import { countLines, splitLines } from '../lines.ts';
import { diffLines, fullEffort, type Replacement } from './line-diff.ts';

interface OldAndNew {
  oldPath: string;
  newPath: string;
  before: FileState | null;
  after: FileState | null;
}

export interface TextDiff {
  oldLines: string[];
  newLines: string[];
  replacements: Replacement[];
}

/** One section of a clean diff. `text` is null for binary content. */
export type ComparedFile = OldAndNew & { text: TextDiff | null };

const NOTHING = Buffer.alloc(0);

/** Joins the two ends of a rename, and parts a file from the link that replaces it, as git does. */
function pairUp(changes: readonly FileChange[]): OldAndNew[] {
  const deleted = new Map(changes.filter(({ after }) => after === null).map(({ path, before }) => [path, before]));
  const pairs: OldAndNew[] = [];
  for (const { path, before, after, from = path } of changes) {
    if (after === null) continue;
    const renamed = before === null ? deleted.get(from) : null;
    const here = { oldPath: path, newPath: path };
    if (renamed?.kind === after.kind && deleted.delete(from))
      pairs.push({ ...here, oldPath: from, before: renamed, after });
    else if (before === null || before.kind === after.kind) pairs.push({ ...here, before, after });
    else pairs.push({ ...here, before, after: null }, { ...here, before: null, after });
  }
  for (const [path, before] of deleted) pairs.push({ oldPath: path, newPath: path, before, after: null });
  return pairs.sort((a, b) => compareText(a.newPath, b.newPath));
}

export function* fileDiffs(changes: readonly FileChange[]): Generator<ComparedFile> {
  const effort = fullEffort();
  for (const pair of pairUp(changes)) {
    const [before, after] = [pair.before?.content ?? NOTHING, pair.after?.content ?? NOTHING];
    if (before.equals(after)) yield { ...pair, text: { oldLines: [], newLines: [], replacements: [] } };
    else if (
      [before, after].some((content) => content.includes(0) || countLines(content) > PATCH_LIMITS.contentLines)
    ) {
      yield { ...pair, text: null };
    } else {
      const [oldLines, newLines] = [splitLines(before), splitLines(after)];
      yield { ...pair, text: { oldLines, newLines, replacements: diffLines(oldLines, newLines, effort) } };
    }
  }
}
