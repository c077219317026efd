import { StringDecoder } from 'node:string_decoder';

/** A longer line is shown as several rows, so that no reader has to hold the whole line. */
export const MAX_ROW_BYTES = 2000;

const NEWLINE = 0x0a;
const ESCAPE = 0x1b;
const LONGEST_COLOUR_CODE = 20;
// eslint-disable-next-line no-control-regex -- terminal codes are made of control characters
const TERMINAL_CODE = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b\([A-Z]/g;

export interface LogRow {
  /** The line that it belongs to, from 1. */
  line: number;
  /** This row continues the line of the row before. */
  continues: boolean;
  /** With colour codes, without its line end. */
  text: string;
}

/** Where a run of whole rows begins. */
export interface LogPosition {
  offset: number;
  row: number;
  line: number;
  continues: boolean;
}

export const START: LogPosition = { offset: 0, row: 0, line: 1, continues: false };

/** Never inside a character or a colour code. */
function cutLongLine(bytes: Buffer, start: number): number {
  let end = start + MAX_ROW_BYTES;
  for (let back = 1; back <= LONGEST_COLOUR_CODE; back++) if (bytes[end - back] === ESCAPE) return end - back;
  for (let back = 0; back < 3 && ((bytes[end] ?? 0) & 0xc0) === 0x80; back++) end--;
  return end;
}

/** Walks the rows that are certain to be whole, and returns the place after them. */
export function walkRows(
  bytes: Buffer,
  from: LogPosition,
  visit?: (place: LogPosition, end: number) => void,
): LogPosition {
  let { row, line, continues } = from;
  let start = 0;
  let newline = bytes.indexOf(NEWLINE);
  for (;;) {
    const endsLine = newline !== -1 && newline - start <= MAX_ROW_BYTES;
    if (!endsLine && bytes.length - start <= MAX_ROW_BYTES)
      return { offset: from.offset + start, row, line, continues };
    const end = endsLine ? newline + 1 : cutLongLine(bytes, start);
    visit?.({ offset: from.offset + start, row, line, continues }, from.offset + end);
    if (endsLine) {
      line++;
      newline = bytes.indexOf(NEWLINE, end);
    }
    continues = !endsLine;
    start = end;
    row++;
  }
}

/** In a growing log, the first half of a character waits for its second. */
export function decodeRows(bytes: Buffer, from: LogPosition, growing: boolean): LogRow[] {
  const rows: LogRow[] = [];
  const rest = walkRows(bytes, from, ({ offset, line, continues }, end) => {
    const text = bytes.toString('utf8', offset - from.offset, end - from.offset);
    rows.push({ line, continues, text: text.endsWith('\n') ? text.slice(0, text.endsWith('\r\n') ? -2 : -1) : text });
  });
  const unfinished = bytes.subarray(rest.offset - from.offset);
  if (unfinished.length > 0) {
    const text = growing ? new StringDecoder('utf8').write(unfinished) : unfinished.toString('utf8');
    rows.push({ line: rest.line, continues: rest.continues, text });
  }
  return rows;
}

export function withoutColours(text: string): string {
  return text.includes('\x1b') ? text.replace(TERMINAL_CODE, '') : text;
}
