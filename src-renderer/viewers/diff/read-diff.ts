import { parse } from 'diff2html';
import type { DiffFile, DiffLine } from 'diff2html/lib/types';
import { firstHidden, pictureControls } from '../hidden-characters.ts';
import { UNMASKED, type Mask } from '../mask.ts';

// Laying out a line of megabytes would stall the window.
const LONGEST_LINE = 100_000;

export type DiffSide = 'old' | 'new';

export interface DiffPlace {
  path: string;
  side: DiffSide;
  line: number;
}

export interface ChangedFile {
  path: string;
  parsed: DiffFile;
  /** Every line ends in CRLF, which is then said once and not on each line. */
  crlf: boolean;
}

export function shortenLine(text: string): string {
  const rest = text.length - LONGEST_LINE;
  return rest > 0
    ? `${text.slice(0, LONGEST_LINE)} … ${rest.toLocaleString('en')} more characters are not shown`
    : text;
}

function linesOf(parsed: DiffFile): DiffLine[] {
  return parsed.blocks.flatMap((block) => block.lines);
}

export function readDiff(diff: string): ChangedFile[] {
  // The parser takes a lone carriage return for a line end, and would drop the code after it unseen.
  return parse(`${pictureControls(diff)}\n\n`).map((parsed) => {
    const lines = linesOf(parsed);
    const ended = lines.filter((line) => line.noNewline === undefined);
    const crlf = ended.length > 0 && ended.every((line) => line.content.endsWith('␍'));
    if (crlf) for (const line of ended) line.content = line.content.slice(0, -1);
    return { path: parsed.newName === '/dev/null' ? parsed.oldName : parsed.newName, parsed, crlf };
  });
}

/** After parsing, so that a name which looks like part of a header cannot spoil the diff. */
export function maskFiles(files: ChangedFile[], mask: Mask): ChangedFile[] {
  if (mask === UNMASKED) return files;
  return files.map(({ path, parsed, crlf }) => {
    const blocks = parsed.blocks.map((block) => ({
      ...block,
      header: block.header.replace(/(?<=^@@.*?@@).*/, mask),
      lines: block.lines.map((line) => ({ ...line, content: line.content.slice(0, 1) + mask(line.content.slice(1)) })),
    }));
    return {
      path: mask(path),
      parsed: { ...parsed, oldName: mask(parsed.oldName), newName: mask(parsed.newName), blocks },
      crlf,
    };
  });
}

/** The added lines that hold a hidden character. */
export function findHidden(files: readonly ChangedFile[]): DiffPlace[] {
  return files.flatMap(({ path, parsed }) =>
    linesOf(parsed).flatMap(({ oldNumber, newNumber, content }): DiffPlace[] =>
      oldNumber === undefined && firstHidden(content) !== null ? [{ path, side: 'new', line: newNumber }] : [],
    ),
  );
}
