import { LineType, type DiffBlock, type DiffLine } from 'diff2html/lib/types';
import type { ChangedFile } from './read-diff.ts';

const USUAL_CONTEXT_LINES = 3;

/** The unchanged lines before a hunk, or after the last one. */
export interface Gap {
  firstOld: number;
  /** Null after the last hunk, while the file's length is unknown. */
  length: number | null;
  /** Add this to an old line number to get the new one. */
  shift: number;
}

/** How many lines of a gap are shown, from each of its ends. */
export interface Opening {
  top: number;
  bottom: number;
}

function spanOf({ lines, oldStartLine, newStartLine }: DiffBlock): { old: [number, number]; newEnd: number } {
  const olds = lines.filter((line) => line.oldNumber !== undefined).length;
  const news = lines.filter((line) => line.newNumber !== undefined).length;
  // An empty side of a hunk, as in `-5,0`, gives the number of the line before the hunk.
  const oldStart = oldStartLine + Number(olds === 0);
  return { old: [oldStart, oldStart + olds], newEnd: newStartLine + Number(news === 0) + news };
}

/** A gap before each hunk, and a last gap for the end of the file. */
export function gapsOf({ parsed }: ChangedFile, sourceLines: number | null): Gap[] {
  let next = { firstOld: 1, shift: 0 };
  const gaps = parsed.blocks.map((block): Gap => {
    const { old, newEnd } = spanOf(block);
    const gap = { ...next, length: Math.max(0, old[0] - next.firstOld) };
    next = { firstOld: old[1], shift: newEnd - old[1] };
    return gap;
  });
  const tail = parsed.blocks.at(-1)?.lines.slice(-USUAL_CONTEXT_LINES) ?? [];
  const goesOn = tail.length > 0 && tail.every((line) => line.type === LineType.CONTEXT && !line.noNewline);
  const length = sourceLines === null ? (goesOn ? null : 0) : Math.max(0, sourceLines + 1 - next.firstOld);
  return [...gaps, { ...next, length }];
}

export function contextLines(source: readonly string[], gap: Gap, from: number, count: number): DiffLine[] {
  const first = gap.firstOld + from;
  return source.slice(first - 1, first - 1 + count).map((text, index) => ({
    type: LineType.CONTEXT,
    content: ` ${text}`,
    oldNumber: first + index,
    newNumber: first + index + gap.shift,
  }));
}
