import type { Value } from '../space/value.ts';
import { areAlike, joinColumns, readLists, readRecords, readVariants, readWords, type Reader } from './samples.ts';

const NUMBER = /^-?(0|[1-9]\d{0,19})(\.\d{1,15})?$/;
// An escape in a string literal and a character of UTF-8 each stay whole.
const CHARACTER = /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[0-7]{1,3}|.)|[\xc2-\xf4][\x80-\xbf]+|[^]/g;
const PIECE = /(?:(?<![\w.])-)?(?:(?<![\d.])\d+\.\d+(?![\d.])|\d+)|[A-Za-z]+|\s+|\\.\w*|[\x80-\xff]+|[^]/g;
const SEPARATORS = [' ', ', ', ',', '\t', ';'];
const MOST_PIECES = 24;
const MOST_CHOICES = 8;

type Attempt = (texts: readonly string[], role: string, counts: readonly number[][]) => Value[] | null;

const split = (text: string, separator: string): string[] => (text === '' ? [] : text.split(separator));
const countsItself = (row: string[]): boolean => row[0] === String(row.length - 1);

function areKeywords(texts: readonly string[]): boolean {
  const { size } = new Set(texts);
  return size <= MOST_CHOICES && size <= 0.75 * texts.length;
}

const asNumbers: Attempt = (texts, role) => {
  const areBits = texts.every((text) => /^[01]+$/.test(text)) && texts.some(({ length }) => length > 3);
  // Months and minutes have a leading zero.
  const areNumbers = texts.every((text) => NUMBER.test(text)) || texts.every((text) => /^\d\d$/.test(text));
  return areNumbers && !areBits ? texts.map((text) => ({ kind: 'number', role, text })) : null;
};

/** The same pieces in the same order, as in `2 6 8` or `2024-02-29`. */
const asPattern: Attempt = (texts, role) => {
  const rows = texts.map((text): string[] => text.match(PIECE) ?? []);
  const patternOf = (row: string[]): string =>
    row
      .map((piece) =>
        piece
          .replace(/^-?\d.*/, '0')
          .replace(/^[a-z]+$/i, 'a')
          .replace(/^\s+$/, ' '),
      )
      .join('');
  const length = rows[0]?.length ?? 0;
  if (length < 2 || length > MOST_PIECES || !areAlike(rows, patternOf)) return null;
  return readRecords(rows, role, (column, name) =>
    /^-?[a-z\d]/i.test(column[0] ?? '') ? readTexts(column, name) : readWords(column, name),
  );
};

/** A row that may begin with its own count, or end in a sentinel. */
function readRows(rows: string[][], role: string, separator: string): Value[] {
  if (rows.every(countsItself)) {
    const counts = readTexts(
      rows.map(([count = '']) => count),
      `${role}/count`,
    );
    const spaced = rows.map((row) => row.slice(1));
    const lists = readLists(spaced, `${role}/items`, (items, name) =>
      joinColumns([readTexts(items, `${name}/item`)], items.length, name, { open: separator }),
    );
    return joinColumns([counts, lists], rows.length, role);
  }
  const sentinel = rows[0]?.at(-1) ?? '';
  const hasSentinel =
    rows.length > 1 && rows.every((row) => row.length > 0 && row.indexOf(sentinel) === row.length - 1);
  if (!hasSentinel) return readLists(rows, role, readTexts, { separator });
  return readLists(
    rows.map((row) => row.slice(0, -1)),
    role,
    (items, name) => joinColumns([readTexts(items, `${name}/item`)], items.length, name, { close: separator }),
    { close: sentinel, sentinel: sentinel + separator },
  );
}

function asRowIf(fits: (rows: string[][], counts: readonly number[][]) => boolean): Attempt {
  return (texts, role, counts) => {
    // `trimEnd` would take the last byte of `à` for a space.
    const trimmed = texts.map((text) => text.replace(/[ \t\r]+$/, ''));
    for (const separator of SEPARATORS) {
      const rows = trimmed.map((text) => split(text, separator));
      if (rows.some(({ length }) => length > 1) && fits(rows, counts)) return readRows(rows, role, separator);
    }
    return null;
  };
}

const asCountedRow = asRowIf(
  (rows, counts) =>
    rows.every(countsItself) || counts.some((count) => rows.every(({ length }, at) => length === count[at])),
);
const asNumberRow = asRowIf((rows) => rows.flat().every((item) => /^-?[\d.]+$/.test(item)));

/** Lines such as `push 3` and `pop`, or `1 5` and `2 3 4`, where the first word says what follows. */
const asCommands: Attempt = (texts, role) => {
  const keywordOf = (text: string): string => text.split(' ')[0] ?? '';
  const keywords = texts.map(keywordOf);
  const widths = texts.map((text) => `${keywordOf(text)} ${text.split(' ').length}`);
  const { size } = new Set(keywords);
  return areKeywords(keywords) && size > 1 && size === new Set(widths).size && texts.some((text) => text.includes(' '))
    ? readVariants(texts, role, keywordOf, (group, name) => {
        const rests = group.map((text) => text.slice(keywordOf(text).length));
        return joinColumns([readTexts(rests, `${name}/rest`)], group.length, name, { open: keywordOf(group[0] ?? '') });
      })
    : null;
};

const asFields: Attempt = (texts, role) => {
  const rows = texts.map((text) => split(text, ' '));
  const width = rows[0]?.length ?? 0;
  return width > 1 && width <= MOST_PIECES && areAlike(rows, ({ length }) => length)
    ? readRecords(rows, role, readTexts, { separator: ' ' })
    : null;
};

const readCharacters: Reader<string> = (texts, role) => texts.map((text) => ({ kind: 'character', role, text }));

/**
 * Reads lines, words or strings in the most exact way that fits all of them. Each of `counts` is an earlier whole
 * number, with its value for each text.
 */
export function readTexts(texts: readonly string[], role: string, counts: readonly number[][] = []): Value[] {
  for (const attempt of [asNumbers, asPattern, asCountedRow, asCommands, asNumberRow, asFields]) {
    const values = attempt(texts, role, counts);
    if (values !== null) return values;
  }
  if (areKeywords(texts)) return readWords(texts, role);
  return readLists(
    texts.map((text): string[] => text.match(CHARACTER) ?? []),
    role,
    readCharacters,
  );
}
