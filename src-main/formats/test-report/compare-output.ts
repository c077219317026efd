import type { CaseSettings, Failure } from '../../model/index.ts';

type Comparison = Pick<CaseSettings, 'compare' | 'tolerance'>;

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const INFINITY = /^[+-]?inf(?:inity)?$/i;
// The sign of a NaN means nothing: glibc prints `-nan` for 0.0/0.0 on x86, and `nan` on ARM.
const NOT_A_NUMBER = /^[+-]?nan$/i;
// What sets a number apart inside a word, as in `[0.3,0.5]`, `x=0.3` and `{"x":0.3}`, but not in `12:30`.
const SEPARATOR = /([[\](){}<>=,;]|(?<!\d):)/;
const LEADING_ZERO = /^0\d/;
// What can stand before and after a decimal comma, as in `-0,5%`, `$1.000,5` and `1,5e3`, but not in `1e-9,5` or `1,0.5`.
const WHOLE_PART = /(?<![\d.]|\de[+-]?)[+-]?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)$/i;
const FRACTION = /^\d+(?:e[+-]?\d+)?(?!\.?\d)/i;
const COMMA_BETWEEN_DIGITS = /(?<=\d),(?=\d)/g;

/** `in-doubt`: it depends on whether a comma separates numbers or is a decimal comma, as with `-0,5` for `0,5`. */
type Agreement = 'right' | 'in-doubt' | 'wrong';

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

/** The number that the comma at `at` would make with its neighbours as a decimal comma, if it can be one. */
function decimalAround(parts: readonly string[], at: number): string | null {
  if (parts[at] !== ',') return null;
  const [whole, fraction] = [WHOLE_PART.exec(parts[at - 1] ?? ''), FRACTION.exec(parts[at + 1] ?? '')];
  return whole && fraction && `${whole[0].replaceAll('.', '')}.${fraction[0]}`;
}

function partsAgree(wanted: readonly string[], got: readonly string[], tolerance: number): boolean {
  const agrees = (part: string, at: number): boolean => {
    const other = got[at] ?? '';
    // After a comma, a leading zero shows that the digits are the rest of a number: `1,000` is not `1,0`.
    const isRestOfNumber = wanted[at - 1] === ',' && (LEADING_ZERO.test(part) || LEADING_ZERO.test(other));
    return part === other || (!isRestOfNumber && numbersAgree(part, other, tolerance));
  };
  return wanted.length === got.length && wanted.every(agrees);
}

const splitWithPoints = (word: string): string[] => word.replace(COMMA_BETWEEN_DIGITS, '.').split(SEPARATOR);

function compareWords(expected: string, actual: string, tolerance: number): Agreement {
  if (expected === actual) return 'right';
  const [wanted, got] = [expected.split(SEPARATOR), actual.split(SEPARATOR)];
  if (!partsAgree(wanted, got, tolerance))
    return partsAgree(splitWithPoints(expected), splitWithPoints(actual), tolerance) ? 'in-doubt' : 'wrong';
  // Each comma is tried by itself, because `-0,5,1,5` can hold commas of both kinds.
  const agreesAsDecimal = (_: string, at: number): boolean => {
    const [number, other] = [decimalAround(wanted, at), decimalAround(got, at)];
    return number === null || other === null || number === other || numbersAgree(number, other, tolerance);
  };
  return wanted.every(agreesAsDecimal) ? 'right' : 'in-doubt';
}

function compareLines(expected: string, actual: string, tolerance: number | undefined): Agreement {
  if (expected === actual) return 'right';
  if (tolerance === undefined) return 'wrong';
  const [wanted = [], got = []] = [expected, actual].map((line) => line.split(/[ \t]+/).filter((word) => word !== ''));
  const words = wanted.map((word, at) => compareWords(word, got[at] ?? '', tolerance));
  if (wanted.length !== got.length || words.includes('wrong')) return 'wrong';
  return words.includes('in-doubt') ? 'in-doubt' : 'right';
}

const wrongOutput = (message: string): Failure => ({ reason: 'wrong-output', message });

/** Null when the output is right; otherwise where it first goes wrong. It never quotes the expected output. */
export function compareOutput(expected: Buffer, actual: Buffer, { compare, tolerance }: Comparison): Failure | null {
  if (expected.equals(actual)) return null;
  if (compare === 'exact') return wrongOutput('The output is not byte for byte the expected one.');
  const [wanted, got] = [linesOf(expected), linesOf(actual)];
  let lineInDoubt: number | null = null;
  for (let at = 0; at < Math.max(wanted.length, got.length); at += 1) {
    const [wantedLine, gotLine] = [wanted[at], got[at]];
    if (gotLine === undefined) return wrongOutput(`The output ends before line ${at + 1}.`);
    if (wantedLine === undefined) return wrongOutput(`The output goes on after line ${at}.`);
    const agreement = compareLines(wantedLine, gotLine, tolerance);
    if (agreement === 'wrong') return wrongOutput(`Line ${at + 1} of the output is wrong.`);
    if (agreement === 'in-doubt') lineInDoubt ??= at + 1;
  }
  if (lineInDoubt === null) return null;
  const message = `Whether line ${lineInDoubt} of the output is right depends on whether a comma is a decimal comma.`;
  return { ...wrongOutput(message), dependsOnComma: true };
}
