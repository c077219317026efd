import { compareText, hashBytes, hashValue, type Hash } from '../../../lib/index.ts';
import type { AppliedPatch, FileChange, FileState } from '../../../model/index.ts';
import { countLines } from '../lines.ts';
import { fileDiffs } from './file-diffs.ts';

type Size = Pick<AppliedPatch, 'linesAdded' | 'linesRemoved' | 'filesChanged'>;

/** The size of the clean diff, however the patch was written. A rename is one file. */
export function measureChanges(changes: readonly FileChange[]): Size {
  const paths = new Set<string>();
  let [linesAdded, linesRemoved] = [0, 0];
  for (const { newPath, before, after, text } of fileDiffs(changes)) {
    paths.add(newPath);
    // Binary content counts as replaced whole. At 0, a NUL in a comment would win every tie on size.
    if (text === null && before !== null) linesRemoved += countLines(before.content);
    if (text === null && after !== null) linesAdded += countLines(after.content);
    for (const { oldStart, oldEnd, newStart, newEnd } of text?.replacements ?? []) {
      linesRemoved += oldEnd - oldStart;
      linesAdded += newEnd - newStart;
    }
  }
  return { linesAdded, linesRemoved, filesChanged: paths.size };
}

/** Equal for any two patches that do the same to the same files. */
export function hashChanges(changes: readonly FileChange[]): Hash {
  const describe = (state: FileState | null): unknown =>
    state && [state.kind, state.executable, hashBytes(state.content)];
  const sorted = changes.toSorted((a, b) => compareText(a.path, b.path));
  return hashValue(sorted.map(({ path, before, after }) => [path, describe(before), describe(after)]));
}
