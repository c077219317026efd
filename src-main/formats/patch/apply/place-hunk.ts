import { excerpt, lineNumbering, withoutLineEnd } from '../lines.ts';
import { doesNotApply, Refusal, type PatchLedger } from '../parse/ledger.ts';
import type { Hunk } from '../types.ts';

/** What counts when two lines are compared. */
const COMPARED = {
  exact: (line: string): string => line,
  'any-line-end': (line: string): string => (line.endsWith('\n') ? `${withoutLineEnd(line)}\n` : line),
  // Not `\s` or `trim`: a character here is a byte, and 0xA0 may be part of a letter in UTF-8.
  'any-space': (line: string): string => line.replace(/[ \t\r\n\f\v]+/g, ' ').replace(/^ | $/g, ''),
};
export type Matching = keyof typeof COMPARED;

/** A hunk's old lines are nowhere in the file. */
export class Mismatch extends Refusal {}

/** A file that hunks are matched against. Positions count its lines from 0. */
export class HunkTarget {
  readonly path: string;
  readonly lines: string[];
  readonly matching: Matching;
  private readonly ids: number[];
  private readonly idOf: (line: string) => number;
  private readonly ledger: PatchLedger;

  constructor(path: string, lines: string[], matching: Matching, ledger: PatchLedger) {
    const number = lineNumbering();
    this.idOf = (line) => number(COMPARED[matching](line));
    this.matching = matching;
    this.path = path;
    this.lines = lines;
    this.ids = lines.map(this.idOf);
    this.ledger = ledger;
  }

  side(hunk: Hunk, side: 'old' | 'new'): number[] {
    const other = side === 'old' ? 'added' : 'removed';
    return hunk.lines.filter(({ kind }) => kind !== other).map(({ raw }) => this.idOf(raw));
  }

  matchingLines(wanted: number[], position: number): number {
    let count = 0;
    while (count < wanted.length && this.ids[position + count] === wanted[count]) count++;
    this.ledger.spend('comparisons', count + 1);
    return count;
  }

  matches(wanted: number[], position: number): boolean {
    const fits = position >= 0 && position + wanted.length <= this.ids.length;
    return fits && this.matchingLines(wanted, position) === wanted.length;
  }

  /** The nearest matching position, if any. Gives two positions when they are equally near. */
  nearest(wanted: number[], stated: number): number[] {
    const last = this.ids.length - wanted.length;
    const centre = Math.min(stated, last);
    for (let distance = 0; centre - distance >= 0 || centre + distance <= last; distance++) {
      const above = this.matches(wanted, centre - distance);
      const below = distance > 0 && this.matches(wanted, centre + distance);
      if (above || below) return [...(above ? [centre - distance] : []), ...(below ? [centre + distance] : [])];
    }
    return [];
  }
}

export interface Placed {
  hunk: Hunk;
  position: number;
  stated: number;
  /** The hunk matches, but its added lines are there already, as when lines were appended to a file. */
  looksApplied: boolean;
}

export function alreadyApplied(path: string): Error {
  return doesNotApply(`The patch is reversed or already applied: ${path} already has the lines that it would give.`);
}

function describeMismatch(target: HunkTarget, hunk: Hunk, wanted: number[], stated: number): string {
  let [position, count] = [stated, target.matchingLines(wanted, stated)];
  for (let at = 0; at < target.lines.length; at++) {
    const here = target.matchingLines(wanted, at);
    if (here > count) [position, count] = [at, here];
  }
  const expected = hunk.lines.filter(({ kind }) => kind !== 'added')[count]?.raw ?? '';
  const found = target.lines[position + count];
  const line = `line ${position + count + 1}`;
  if (found === undefined) return `it expects ${excerpt(expected)} at ${line}, past the end of the file`;
  if (withoutLineEnd(found) !== withoutLineEnd(expected))
    return `${line} is ${excerpt(found)}, not ${excerpt(expected)}`;
  if (found.endsWith('\n') === expected.endsWith('\n')) return `${line} has another line end (CRLF against LF)`;
  return `they disagree on whether ${line} ends with a newline ("\\ No newline at end of file")`;
}

export function placeHunk(target: HunkTarget, hunk: Hunk): Placed {
  const [before, after] = [target.side(hunk, 'old'), target.side(hunk, 'new')];
  const subject = `The hunk at line ${hunk.patchLine} of the patch`;
  // A hunk with no old lines names the line that it follows, and has nothing to be searched by.
  const stated = before.length === 0 ? hunk.oldStart : Math.max(hunk.oldStart - 1, 0);
  if (before.length === 0 && stated > target.lines.length) {
    throw doesNotApply(`${subject} adds lines after line ${stated}, past the end of ${target.path}.`);
  }
  const [position, rival] = target.nearest(before, stated);
  const adds = hunk.lines.some(({ kind }) => kind === 'added');
  const surrounded = hunk.lines[0]?.kind === 'context' && hunk.lines.at(-1)?.kind === 'context';
  if (position === undefined) {
    if ((adds || surrounded) && target.nearest(after, stated).length > 0) throw alreadyApplied(target.path);
    const how = describeMismatch(target, hunk, before, stated);
    throw new Mismatch('does-not-apply', `${subject} does not match ${target.path}: ${how}.`);
  }
  // Otherwise a fix that is already in would be made again in a look-alike further off.
  if (position !== stated && (adds || surrounded) && target.matches(after, stated)) throw alreadyApplied(target.path);
  if (rival !== undefined) {
    const places = `lines ${position + 1} and ${rival + 1} of ${target.path}`;
    throw doesNotApply(`${subject} is ambiguous: it matches at ${places}, equally near to line ${stated + 1}.`);
  }
  if (target.matching === 'any-space' && position !== stated) {
    // With neither the line number nor the indentation to go by, being nearer proves too little.
    const other = target.lines.findIndex((_line, at) => at !== position && target.matches(before, at));
    if (other !== -1) {
      const places = `lines ${position + 1} and ${other + 1} of ${target.path}`;
      throw doesNotApply(`${subject} is ambiguous: apart from white space, it matches at ${places}.`);
    }
  }
  const growth = after.length - before.length;
  const looksApplied =
    growth > 0 &&
    ((hunk.lines.at(-1)?.kind === 'added' && target.matches(after, position)) ||
      (hunk.lines[0]?.kind === 'added' && before.length > 0 && target.matches(after, position - growth)));
  const rest = target.lines.slice(position + before.length, position + before.length + hunk.doubtful.length);
  if (hunk.doubtful.length > 0 && hunk.doubtful.every((line, at) => line === withoutLineEnd(rest[at] ?? '\0'))) {
    throw doesNotApply(`${subject} is ambiguous: the list after it also reads as lines to remove. Correct its counts.`);
  }
  return { hunk, position, stated, looksApplied };
}
