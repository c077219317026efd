import type { Value } from '../space/value.ts';
import { readLiterals } from './literals.ts';
import { LiteralParser } from './parse-literal.ts';
import { areAlike, joinColumns, readLists, readWords, wrap, type Reader } from './samples.ts';
import { readTexts } from './texts.ts';

const MOST_BLOCKS = 12;
const MOST_GUESSES = 200;
const MOST_COUNTS_ON_A_LINE = 4;

type Lines = string[];
/** A whole number of an earlier line, with its value in each sample. */
type Count = number[];
/** How many lines the first item of a block takes. */
type ItemLength = (lines: Lines, start: number) => number;

/** How far the reading has come. */
interface Place {
  role: string;
  block: number;
  counts: Count[];
  /** Shared by all branches, since small numbers can be taken for counts in very many ways. */
  guesses: { left: number };
}

const wordsOf = (line: string = ''): string[] => line.split(/\s+/).filter(Boolean);

// An item is a few lines, or a line with a count and then that many lines, as in an input of several test cases.
const ITEM_LENGTHS: ItemLength[] = [
  ...[1, 2, 3, 4].map((length) => () => length),
  ...[1, 2].flatMap((others) =>
    [0, 1].map(
      (at): ItemLength =>
        (lines, start) =>
          others + Number(wordsOf(lines[start])[at]),
    ),
  ),
];

function readLines(lines: readonly string[], role: string, counts: readonly Count[] = []): Value[] {
  const literals = lines.flatMap((line) => {
    const parser = new LiteralParser(line, 0, { hasCharacters: true });
    const literal = /^[[{]/.test(line) ? parser.literal() : null;
    return literal !== null && parser.take(/$/y) !== null ? literal : [];
  });
  const inner = `${role}/line`;
  const isJson = literals.length === lines.length && lines.some((line) => /\w/.test(line));
  return wrap(isJson ? readLiterals(literals, inner) : readTexts(lines, inner, counts), role, { close: '\n' });
}

function countsOn(lines: readonly string[]): Count[] {
  const rows = lines.map(wordsOf);
  if (!areAlike(rows, ({ length }) => length)) return [];
  return Array.from({ length: MOST_COUNTS_ON_A_LINE }, (_, at) => rows.map((row) => Number(row[at]))).filter((count) =>
    count.every(Number.isInteger),
  );
}

/** Null if the lines do not hold that many items. */
function cutItems(lines: Lines, count: number, lengthOf: ItemLength): Lines[] | null {
  const items: Lines[] = [];
  for (let start = 0; items.length < count;) {
    const length = lengthOf(lines, start);
    if (!Number.isInteger(length) || length < 1 || start + length > lines.length) return null;
    items.push(lines.slice(start, (start += length)));
  }
  return items;
}

/** Lines that a count tells of. They are the last block, or equally wide lines that other blocks follow. */
function countedBlock(samples: readonly Lines[], place: Place, isLast: boolean): Value[][] | null {
  const role = `${place.role}/${place.block}`;
  const varying = place.counts.filter((count) => new Set(count).size > 1 || (isLast && (count[0] ?? 0) > 1));
  for (const count of [...varying, ...varying.map((each) => each.map((value) => value - 1))]) {
    for (const lengthOf of isLast ? ITEM_LENGTHS : ITEM_LENGTHS.slice(0, 1)) {
      const cut = samples.map((lines, at) => cutItems(lines, count[at] ?? 0, lengthOf));
      if (!cut.every((items) => items !== null) || cut.flat().length === 0) continue;
      const rests = samples.map((lines, at) => lines.slice(cut[at]?.flat().length));
      const fits = isLast ? rests.flat().length === 0 : areAlike(cut.flat(2), (line) => wordsOf(line).length);
      const later = fits ? readBlocks(rests, { ...place, block: place.block + 1 }) : null;
      const items = later && readBlocks(cut.flat(), { ...place, role: `${role}/*`, block: 0, counts: [] });
      if (later && items) return [readLists(cut, role, (all, name) => joinColumns(items, all.length, name)), ...later];
    }
  }
  return null;
}

function singleLine(samples: readonly Lines[], place: Place): Value[][] | null {
  if (samples.some(({ length }) => length === 0)) return null;
  const { role, block, counts } = place;
  const [lines, rests] = [samples.map(([line = '']) => line), samples.map((all) => all.slice(1))];
  const later = readBlocks(rests, { ...place, block: block + 1, counts: [...counts, ...countsOn(lines)] });
  return later && [readLines(lines, `${role}/${block}`, counts), ...later];
}

/** One column for each block of lines. Null if counts do not account for the number of lines in every sample. */
function readBlocks(samples: readonly Lines[], place: Place): Value[][] | null {
  if (samples.every(({ length }) => length === 0)) return [];
  if (place.block === MOST_BLOCKS || place.guesses.left-- <= 0) return null;
  const isCountedLine = place.counts.some(
    (count) => count.some((value) => value > 1) && samples.every(([line], at) => wordsOf(line).length === count[at]),
  );
  return (
    (isCountedLine ? singleLine(samples, place) : null) ??
    countedBlock(samples, place, true) ??
    countedBlock(samples, place, false) ??
    (isCountedLine ? null : singleLine(samples, place))
  );
}

function readCounted(samples: readonly Lines[], role: string): Value[] | null {
  const blocks = readBlocks(samples, { role, block: 0, counts: [], guesses: { left: MOST_GUESSES } });
  return blocks && joinColumns(blocks, samples.length, role);
}

/** Any number of lines of one kind, up to the end or to a last line that all tests share. */
function readUncounted(samples: readonly Lines[], role: string): Value[] | null {
  const last = samples[0]?.at(-1);
  const hasSentinel = samples.length > 1 && samples.every((lines) => lines.indexOf(last ?? '') === lines.length - 1);
  const rows = hasSentinel ? samples.map((lines) => lines.slice(0, -1)) : samples;
  // A first line of numbers that is unlike the rest announces something that was not understood.
  const hasHeader = countsOn(rows.map(([line = '']) => line)).length > 0 && countsOn(rows.flat()).length === 0;
  const ending = hasSentinel ? { close: `${last}\n`, sentinel: `${last}\n` } : {};
  return hasHeader ? null : readLists(rows, role, readLines, ending);
}

/** Reads whole inputs, whose lines end in LF. If no layout fits all of them, each is read by itself. */
export const readInputs: Reader<string> = (texts, role) => {
  const samples = texts.map((text) => (text === '' ? [] : text.replace(/\n$/, '').split('\n')));
  return (
    readCounted(samples, role) ??
    readUncounted(samples, role) ??
    samples.flatMap(
      (lines, at) => readCounted([lines], `${role}/${at}`) ?? readWords([`${lines.join('\n')}\n`], `${role}/${at}`),
    )
  );
};
