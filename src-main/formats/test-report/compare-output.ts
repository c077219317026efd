import type { CaseSettings } from '../../model/index.ts';

type Comparison = Pick<CaseSettings, 'compare' | 'tolerance'>;

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const INFINITY = /^[+-]?inf(?:inity)?$/i;
// The sign of a NaN means nothing: glibc prints `-nan` for 0.0/0.0 on x86, and `nan` on ARM.
const NOT_A_NUMBER = /^[+-]?nan$/i;
// What sets a number apart inside a word, as in `[0.3,0.5]`, `x=0.3` and `{"x":0.3}`, but not in `12:30`.
const SEPARATOR = /([[\](){}<>=,;]|(?<!\d):)/;
const LEADING_ZERO = /^0\d/;
const ZERO = /^[+-]?0+$/;
const NONZERO_DIGITS = /^0*[1-9]\d*$/;
// A comma joins a number with a decimal point to another number. The point of `1.000,5` may only group thousands.
const POINT_BESIDE_COMMA = /\d,[+-]?\d+\.\d+(?!\.?\d)|(?<![\d.])(?![1-9]\d{0,2}\.\d{3},)\d+\.\d+,[+-]?\d/;

interface Leeway {
  tolerance: number;
  /** It is known that no comma is a decimal comma. */
  commasSeparate: boolean;
}

// Not `trimEnd`: in Latin-1 it would also take 0xA0, which is the last byte of many UTF-8 characters.
function trimLine(line: string): string {
  let end = line.length;
  while (end > 0 && ' \t\r\f\v'.includes(line.charAt(end - 1))) end -= 1;
  return line.slice(0, end);
}

/** Read as Latin-1, so that different bytes are always different text. */
function linesOf(output: Buffer): string[] {
  const lines = output
    .toString('latin1')
    .split(/\r\n?|\n/)
    .map(trimLine);
  while (lines.at(-1) === '') lines.pop();
  return lines;
}

function numbersAgree(expected: string, actual: string, tolerance: number): boolean {
  if (NOT_A_NUMBER.test(expected)) return NOT_A_NUMBER.test(actual);
  if (INFINITY.test(expected)) return INFINITY.test(actual) && expected.startsWith('-') === actual.startsWith('-');
  if (!NUMBER.test(expected) || !NUMBER.test(actual)) return false;
  const [wanted, got] = [Number(expected), Number(actual)];
  // The slack keeps a difference of exactly the tolerance from failing by a rounding error.
  const allowed = tolerance * Math.max(1, Math.abs(wanted)) * (1 + 1e-9);
  return Number.isFinite(wanted) && Math.abs(wanted - got) <= allowed;
}

/** Whether the part at `at` begins a fraction below one, as in `0,5`. In `0,5,3` or `1,0,5` it is an item of a list. */
function startsFraction(parts: readonly string[], at: number, commasSeparate: boolean): boolean {
  const digits = parts[at + 2] ?? '';
  if (!ZERO.test(parts[at] ?? '') || parts[at + 1] !== ',' || !NONZERO_DIGITS.test(digits)) return false;
  const isJoined = (comma: number, neighbour: number): boolean =>
    parts[comma] === ',' && NUMBER.test(parts[neighbour] ?? '');
  return LEADING_ZERO.test(digits) || !(commasSeparate || isJoined(at - 1, at - 2) || isJoined(at + 3, at + 4));
}

function wordsAgree(expected: string, actual: string, { tolerance, commasSeparate }: Leeway): boolean {
  if (expected === actual) return true;
  const [wanted, got] = [expected.split(SEPARATOR), actual.split(SEPARATOR)];
  const partsAgree = (part: string, at: number): boolean => {
    const other = got[at] ?? '';
    // After a comma, a leading zero shows that the digits are the rest of a number: `0,05` is not `0,5`.
    const isRestOfNumber = wanted[at - 1] === ',' && (LEADING_ZERO.test(part) || LEADING_ZERO.test(other));
    // Before a decimal comma, the sign of a zero is that of the whole number: `-0,5` is not `0,5`.
    if (ZERO.test(other) && startsFraction(wanted, at, commasSeparate))
      return part.startsWith('-') === other.startsWith('-');
    return part === other || (!isRestOfNumber && numbersAgree(part, other, tolerance));
  };
  return wanted.length === got.length && wanted.every(partsAgree);
}

function linesAgree(expected: string, actual: string, leeway: Leeway | null): boolean {
  if (expected === actual || leeway === null) return expected === actual;
  const [wanted = [], got = []] = [expected, actual].map((line) => line.split(/[ \t]+/).filter((word) => word !== ''));
  return wanted.length === got.length && wanted.every((word, at) => wordsAgree(word, got[at] ?? '', leeway));
}

/** Null when the output is right; otherwise where it first goes wrong. It never quotes the expected output. */
export function compareOutput(expected: Buffer, actual: Buffer, { compare, tolerance }: Comparison): string | null {
  if (expected.equals(actual)) return null;
  if (compare === 'exact') return 'The output is not byte for byte the expected one.';
  const [wanted, got] = [linesOf(expected), linesOf(actual)];
  const leeway =
    tolerance === undefined
      ? null
      : { tolerance, commasSeparate: wanted.some((line) => POINT_BESIDE_COMMA.test(line)) };
  for (let at = 0; at < Math.max(wanted.length, got.length); at += 1) {
    const [wantedLine, gotLine] = [wanted[at], got[at]];
    if (gotLine === undefined) return `The output ends before line ${at + 1}.`;
    if (wantedLine === undefined) return `The output goes on after line ${at}.`;
    if (linesAgree(wantedLine, gotLine, leeway)) continue;
    return leeway !== null && linesAgree(wantedLine, gotLine, { ...leeway, commasSeparate: true })
      ? `Line ${at + 1} of the output is wrong if its comma is a decimal comma. A list of two numbers needs a checker.`
      : `Line ${at + 1} of the output is wrong.`;
  }
  return null;
}
