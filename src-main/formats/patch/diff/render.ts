import type { FileChange, FileState } from '../../../model/index.ts';
import { objectId, renderLiteral } from '../apply/binary.ts';
import { quote } from '../parse/quoting.ts';
import { fileDiffs, type ComparedFile, type TextDiff } from './file-diffs.ts';
import type { Replacement } from './line-diff.ts';

const CONTEXT_LINES = 3;

function modeOf({ kind, executable }: FileState): string {
  return kind === 'link' ? '120000' : executable ? '100755' : '100644';
}

function range(start: number, end: number): string {
  return end - start === 1 ? `${end}` : `${start === end ? start : start + 1},${end - start}`;
}

function signed(sign: string, lines: string[], start: number, end: number): string {
  const ending = (line: string): string => (line.endsWith('\n') ? '' : '\n\\ No newline at end of file\n');
  return lines
    .slice(start, end)
    .map((line) => sign + line + ending(line))
    .join('');
}

function renderHunks({ oldLines, newLines, replacements }: TextDiff): string {
  const hunks: string[] = [];
  let first: Replacement | undefined;
  let body = '';
  replacements.forEach((current, index) => {
    first ??= current;
    body +=
      signed('-', oldLines, current.oldStart, current.oldEnd) + signed('+', newLines, current.newStart, current.newEnd);
    const next = replacements[index + 1];
    if (next !== undefined && next.oldStart - current.oldEnd <= 2 * CONTEXT_LINES) {
      body += signed(' ', oldLines, current.oldEnd, next.oldStart);
      return;
    }
    const above = Math.min(CONTEXT_LINES, first.oldStart);
    const below = Math.min(CONTEXT_LINES, oldLines.length - current.oldEnd);
    hunks.push(
      `@@ -${range(first.oldStart - above, current.oldEnd + below)} +${range(first.newStart - above, current.newEnd + below)} @@\n`,
      signed(' ', oldLines, first.oldStart - above, first.oldStart),
      body,
      signed(' ', oldLines, current.oldEnd, current.oldEnd + below),
    );
    [first, body] = [undefined, ''];
  });
  return hunks.join('');
}

function label(name: string, state: FileState | null): string {
  // The tab tells other tools where a name with spaces ends.
  return state === null ? '/dev/null' : name.includes(' ') ? `${name}\t` : name;
}

function renderFile({ oldPath, newPath, before, after, text }: ComparedFile): string {
  const [oldName, newName] = [quote(`a/${oldPath}`), quote(`b/${newPath}`)];
  const [oldMode, newMode] = [before && modeOf(before), after && modeOf(after)];
  let header = `diff --git ${oldName} ${newName}\n`;
  if (oldMode === null) header += `new file mode ${newMode}\n`;
  else if (newMode === null) header += `deleted file mode ${oldMode}\n`;
  else if (oldMode !== newMode) header += `old mode ${oldMode}\nnew mode ${newMode}\n`;
  if (oldPath !== newPath) header += `rename from ${quote(oldPath)}\nrename to ${quote(newPath)}\n`;
  if (text?.replacements.length === 0) return header;

  const ids = [before, after].map((state) => objectId(state?.content ?? null).slice(0, text === null ? 40 : 7));
  header += `index ${ids.join('..')}${oldMode === newMode ? ` ${newMode}` : ''}\n`;
  if (text === null) return `${header}GIT binary patch\n${renderLiteral(after?.content ?? Buffer.alloc(0))}`;
  return `${header}--- ${label(oldName, before)}\n+++ ${label(newName, after)}\n${renderHunks(text)}`;
}

/** A diff in git's form, which `applyPatch` and `git apply` turn back into the same changes. */
export function renderDiff(changes: readonly FileChange[]): Buffer {
  return Buffer.concat(Array.from(fileDiffs(changes), (diff) => Buffer.from(renderFile(diff), 'latin1')));
}
