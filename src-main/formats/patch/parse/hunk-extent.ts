import { excerpt } from '../lines.ts';
import { unreadable } from './ledger.ts';
import type { PatchText } from './patch-text.ts';

export interface Counts {
  old: number;
  new: number;
}

export interface Extent {
  /** One past the hunk's last line. */
  end: number;
  /** One past the lines that may be either prose or more of the hunk; `end` when there are none. */
  doubtfulEnd: number;
  countsRight: boolean;
}

const BULLET = /^(?:- \S|-{3,}$)/;
const FENCE = /^ {0,3}(?:```|~~~)/;

function startsLabels(text: PatchText, at: number): boolean {
  return text.raw(at).startsWith('--- ') && text.raw(at + 1).startsWith('+++ ') && text.raw(at + 2).startsWith('@@');
}

function isBody(text: PatchText, at: number): boolean {
  if (at >= text.length) return false;
  const line = text.line(at);
  const gitSignature = /^-- ?$/.test(line) && /^\d+\.\d+/.test(text.line(at + 1));
  return !gitSignature && /^(?:[ +\\-]|$)/.test(line);
}

/** Where the hunk ends if its header is right; null if the lines do not add up. */
function countedEnd(text: PatchText, start: number, counts: Counts): number | null {
  const left = { ...counts };
  let hasContext = false;
  let at = start;
  for (; left.old > 0 || left.new > 0; at++) {
    // Only a diff without context can end a hunk by changing "-- x" to "++ y" and then go on to another.
    if (!isBody(text, at) || (hasContext && startsLabels(text, at))) return null;
    const sign = text.line(at)[0] ?? ' ';
    if (sign === ' ') hasContext = true;
    if (sign === ' ' || sign === '-') left.old--;
    if (sign === ' ' || sign === '+') left.new--;
    if (left.old < 0 || left.new < 0) return null;
  }
  return text.raw(at).startsWith('\\') ? at + 1 : at;
}

/** The end of the lines that look like a hunk's, less the blank ones that trail them. */
function apparentEnd(text: PatchText, start: number): number {
  let end = start;
  for (let at = start; isBody(text, at) && !startsLabels(text, at); at++) if (text.line(at) !== '') end = at + 1;
  return end;
}

function linesOf(text: PatchText, start: number, end: number): string[] {
  return Array.from({ length: end - start }, (_none, offset) => text.line(start + offset));
}

/** A line that lost its sign cuts a hunk short. Taking the rest for prose would apply half of it. */
function refuseStrayChanges(text: PatchText, end: number, countsRight: boolean): void {
  let sameParagraph = true;
  for (let at = end; at < text.length && !startsLabels(text, at); at++) {
    const line = text.line(at);
    if (/^(?:@@|diff |Index: |From |-- ?$)/.test(line) || FENCE.test(line)) return;
    if (line === '') sameParagraph = false;
    const prose = BULLET.test(line) ? countsRight || !sameParagraph : countsRight && !sameParagraph;
    if (/^[+-]/.test(line) && !prose) {
      const cause = `${excerpt(line)} looks like a change, but the hunk above it ended at line ${end}.`;
      throw unreadable(at, `${cause} Every line of a hunk must start with a space, "+" or "-".`);
    }
  }
}

function measure(text: PatchText, start: number, counts: Counts): Extent {
  const counted = countedEnd(text, start, counts);
  const apparent = apparentEnd(text, counted ?? start);
  const recounted = { end: apparent, doubtfulEnd: apparent, countsRight: false };
  if (counted === null) return recounted;

  const asStated = { end: counted, doubtfulEnd: counted, countsRight: true };
  const surplus = linesOf(text, counted, apparent);
  const changes = surplus.filter((line) => /^[+-]/.test(line));
  if (surplus.length === 0 || (surplus[0] === '-- ' && changes.length === 1)) return asStated;
  if (changes.length === 0) return surplus[0]?.trim() === '' || FENCE.test(surplus[0] ?? '') ? asStated : recounted;
  if (surplus[0] !== '' || text.raw(apparent).startsWith('@@')) return recounted;
  if (changes.every((line) => BULLET.test(line))) return { ...asStated, doubtfulEnd: apparent };
  if (changes.every((line) => /^\+ \S/.test(line))) {
    throw unreadable(
      counted + 1,
      'these lines may be a list or more of the hunk above. Correct its counts or drop them.',
    );
  }
  return recounted;
}

/** Finds the end of a hunk whose header may be wrong and which prose may follow. `start` is its first line. */
export function findExtent(text: PatchText, start: number, counts: Counts): Extent {
  const extent = measure(text, start, counts);
  refuseStrayChanges(text, extent.doubtfulEnd, extent.countsRight);
  return extent;
}
