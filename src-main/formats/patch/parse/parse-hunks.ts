import { excerpt, readable, withoutLineEnd } from '../lines.ts';
import type { DiffLine, Hunk } from '../types.ts';
import { findExtent } from './hunk-extent.ts';
import { unreadable, type PatchLedger } from './ledger.ts';
import type { PatchText } from './patch-text.ts';

export const HUNK_HEADER = /^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@/;

function readLines(text: PatchText, start: number, end: number, crlf: boolean, ledger: PatchLedger): DiffLine[] {
  const lines: DiffLine[] = [];
  for (let at = start; at < end; at++) {
    let written = text.raw(at);
    const previous = lines.at(-1);
    if (written.startsWith('\\')) {
      if (!written.startsWith('\\ ') || !previous?.raw.endsWith('\n')) {
        throw unreadable(at, `${excerpt(written)} is out of place. A line of a hunk starts with a space, "+" or "-".`);
      }
      previous.raw = previous.raw.slice(0, -1);
      continue;
    }
    if (crlf) written = written.replace(/\r(\n?)$/, '$1');
    if (!written.endsWith('\n')) {
      ledger.mend('The patch lacks its final newline', 'it was added');
      const lostCr = !written.endsWith('\r') && previous?.raw.endsWith('\r\n') === true;
      written += lostCr && lines.every(({ raw }) => raw.endsWith('\r\n')) ? '\r\n' : '\n';
    }
    if (withoutLineEnd(written) === '') {
      ledger.mend('Blank context lines lack their leading space', 'it was added');
      written = ` ${written}`;
    }
    const kind = written.startsWith('+') ? 'added' : written.startsWith('-') ? 'removed' : 'context';
    const raw = written.slice(1);
    lines.push({ kind, raw, text: readable(withoutLineEnd(raw)), oldLine: null, newLine: null });
  }
  return lines;
}

function numberLines({ lines, oldStart, newStart }: Hunk): void {
  let [oldLine, newLine] = [Math.max(oldStart, 1), Math.max(newStart, 1)];
  for (const line of lines) {
    if (line.kind !== 'added') line.oldLine = oldLine++;
    if (line.kind !== 'removed') line.newLine = newLine++;
  }
}

/** Reads the hunks that start at `start`. `crlf` takes off the CR that each line gained in transit. */
export function parseHunks(
  text: PatchText,
  start: number,
  crlf: boolean,
  ledger: PatchLedger,
): { hunks: Hunk[]; end: number } {
  const hunks: Hunk[] = [];
  let end = start;
  for (let at = start; text.raw(at).startsWith('@@');) {
    const header = HUNK_HEADER.exec(text.line(at));
    if (header === null) {
      throw unreadable(at, `${excerpt(text.line(at))} is not a hunk header such as "@@ -12,7 +12,8 @@".`);
    }
    const extent = findExtent(text, at + 1, { old: Number(header[2] ?? 1), new: Number(header[4] ?? 1) });
    if (extent.end === at + 1) throw unreadable(at, 'the hunk has no lines. The patch may have been cut short.');
    if (!extent.countsRight) ledger.mend(`The hunk at line ${at + 1} has wrong line counts`, 'it was recounted');
    const hunk = {
      oldStart: Number(header[1]),
      newStart: Number(header[3]),
      heading: readable(text.line(at).slice(header[0].length)).trim(),
      lines: readLines(text, at + 1, extent.end, crlf, ledger),
      doubtful: readDoubtful(text, extent.end, extent.doubtfulEnd),
      patchLine: at + 1,
    };
    if (!extent.countsRight && hunk.lines.every(({ kind }) => kind === 'context')) {
      throw unreadable(
        at,
        'the hunk is not as long as it says and changes nothing. The patch may have been cut short.',
      );
    }
    numberLines(hunk);
    hunks.push(hunk);
    end = extent.end;
    for (at = end; at < text.length && text.line(at).trim() === '';) at++;
  }
  return { hunks, end };
}

function readDoubtful(text: PatchText, start: number, end: number): string[] {
  return Array.from({ length: end - start }, (_none, offset) => text.line(start + offset).slice(1));
}
