import { diffArrays } from 'diff';
import { lineNumbering } from '../lines.ts';

/** Old lines `oldStart` up to `oldEnd` became new lines `newStart` up to `newEnd`, counted from 0. */
export interface Replacement {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/** Comparisons left for all the files of a change. Counted and not timed, so that every machine gives the same diff. */
export interface Effort {
  left: number;
}

export function fullEffort(): Effort {
  return { left: 10_000_000 };
}

/** The lines of a range that the other side has too. No other can be kept, and leaving them out keeps the search small. */
function candidates(ids: number[], start: number, end: number, others: number[]): number[] {
  const shared = new Set(others);
  return Array.from({ length: end - start }, (_none, offset) => start + offset).filter((at) =>
    shared.has(ids[at] ?? -1),
  );
}

/** The shortest diff while the effort lasts; after that, one replacement from the first difference to the last. */
export function diffLines(before: string[], after: string[], effort: Effort): Replacement[] {
  const number = lineNumbering();
  const [a, b] = [before.map(number), after.map(number)];
  let start = 0;
  let [oldEnd, newEnd] = [a.length, b.length];
  while (start < oldEnd && start < newEnd && a[start] === b[start]) start++;
  while (start < oldEnd && start < newEnd && a[oldEnd - 1] === b[newEnd - 1])
    [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];

  const oldLines = candidates(a, start, oldEnd, b.slice(start, newEnd));
  const newLines = candidates(b, start, newEnd, a.slice(start, oldEnd));
  const parts = diffArrays(oldLines, newLines, {
    comparator: (oldLine, newLine) => effort.left-- > 0 && a[oldLine] === b[newLine],
    maxEditLength: Math.floor(Math.sqrt(Math.max(effort.left, 1))),
  });

  const replacements: Replacement[] = [];
  let [oldStart, newStart] = [start, start];
  const keep = (oldLine: number, newLine: number): void => {
    if (oldLine > oldStart || newLine > newStart)
      replacements.push({ oldStart, oldEnd: oldLine, newStart, newEnd: newLine });
    [oldStart, newStart] = [oldLine + 1, newLine + 1];
  };
  let [oldAt, newAt] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    if (added) newAt += count;
    else if (removed) oldAt += count;
    else for (let kept = 0; kept < count; kept++) keep(oldLines[oldAt++] ?? oldEnd, newLines[newAt++] ?? newEnd);
  }
  keep(oldEnd, newEnd);
  return replacements;
}
