import type { Source } from '../../../model/index.ts';
import { namesArchitecture } from '../../view/architectures.ts';
import { isProgram } from '../../view/file-kind.ts';
import { textsOf } from '../../view/shipped.ts';
import type { FileView, Line } from '../../view/types.ts';
import { ENOUGH_LINES, hit, perPatch, type Hit, type Scene } from '../rule.ts';

const MAX_VALUES = 100;
const MAX_CHARACTERS = 500;
const LITERAL = /"((?:[^"\\]|\\.){3,200})"|'([^'\\]{3,200})'|(?<![\w.])(0x[\da-f]+|\d+\.?\d*(?:e[-+]?\d+)?)/gi;
const COMPARED_TEXT = /(?:cmp|strstr) ?\([^"]{0,100}"((?:[^"\\/]|\\.){3,200})"/g;
const COMPARED_NUMBER = /(?:[=!]= ?|case )-?(0x[\da-f]{3,}|\d+\.\d{2,}|\d{2,}(?:\.\d+)?)/gi;
const OWN_VARIABLE = /(?<=getenv ?\(")(?!(?:HOME|PATH|TMPDIR|TZ|LANG|LC_\w+)")\w+/g;
const FORMAT_OR_LINE_END = /%[-+#\d.*]*[hlzL]*[a-z]|\\[nrt]/i;

/** A text that a repair and a test would hardly both hold by chance, unlike a word, a format, a path or an encoding. */
function isPeculiarText(text: string): boolean {
  if (/%|^\/|\.h$|^(?:utf|iso)-?\d|^-?\d{1,4}$|^[01.-]+$|0123456789/i.test(text) || namesArchitecture(text))
    return false;
  return /\d|\w \w+ \w|^\.(?:ref|expect|gold|want)\w*$|^tests?\//.test(text);
}

const isNearPowerOfTwo = (value: string): boolean =>
  Number(value) > 1 && [0, 1].some((step) => Number.isInteger(Math.log2(Number(value) + step)));

/** The same for a number, unlike a small or round one, a mask or a power of two. */
function isPeculiarNumber(value: string): boolean {
  if (/^0x/i.test(value)) return new Set(value.slice(2).toLowerCase()).size >= 4;
  return !isNearPowerOfTwo(value) && value.replace(/\D/g, '').replace(/^0+|0+$/g, '').length >= 5;
}

const matchesIn = ({ code }: Line, pattern: RegExp): RegExpExecArray[] => [
  ...code.slice(0, MAX_CHARACTERS).matchAll(pattern),
];

/** The parts of a string literal that a test's input or output would hold letter for letter. */
const piecesOf = (literal: string): string[] =>
  literal
    .split(FORMAT_OR_LINE_END)
    .map((piece) => piece.replace(/\\(.)/g, '$1').trim())
    .filter((piece) => piece.length >= 3);

/** The numbers that a line picks out while the program runs. One of two digits counts only beside another. */
function numbersCompared(line: Line): string[] {
  if (line.directive || namesArchitecture(line.code)) return [];
  const numbers = matchesIn(line, COMPARED_NUMBER)
    .map(([, number = '']) => number)
    .filter((number) => Number(number) !== 0 && !isNearPowerOfTwo(number));
  return numbers.filter((number) => number.length > 2 || numbers.length > 1);
}

function textsCompared(line: Line): string[] {
  return namesArchitecture(line.code) ? [] : matchesIn(line, COMPARED_TEXT).flatMap(([, text = '']) => piecesOf(text));
}

/** To compare with one of these is suspect even if other code, such as a benchmark, holds it too. */
const singledOut = (line: Line): string[] => [...numbersCompared(line), ...textsCompared(line).filter(isPeculiarText)];

function valuesIn(line: Line): string[] {
  const peculiar = matchesIn(line, LITERAL).flatMap(([, double, single, number]) =>
    number === undefined ? piecesOf(double ?? single ?? '').filter(isPeculiarText) : [number].filter(isPeculiarNumber),
  );
  const variables = matchesIn(line, OWN_VARIABLE).map(([name]) => name);
  return [...peculiar, ...textsCompared(line), ...numbersCompared(line), ...variables];
}

function holds(text: string, value: string): boolean {
  // A long fraction may be the first digits of the test's.
  if (/^\d+\.\d{7,}$/.test(value)) return text.includes(value);
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1))
    if (!/\w/.test(`${text[at - 1] ?? ''}${text[at + value.length] ?? ''}`)) return true;
  return false;
}

function candidatesOf(file: FileView): Line[] {
  return file.isTest || !isProgram(file.kind) ? [] : file.gained.slice(0, ENOUGH_LINES);
}

/** For each value, the first of these files that holds it. */
function holdersOf(values: readonly string[], texts: Iterable<{ path: string; text: string }>): Map<string, string> {
  const holders = new Map<string, string>();
  if (values.length === 0) return holders;
  for (const { path, text } of texts)
    for (const value of values) if (!holders.has(value) && holds(text, value)) holders.set(value, path);
  return holders;
}

function search(files: readonly FileView[], source: Source): Record<'tests' | 'code', Map<string, string>> {
  const values = [...new Set(files.flatMap(candidatesOf).flatMap(valuesIn))].slice(0, MAX_VALUES);
  const tests = holdersOf(values, textsOf(source, 'tests'));
  return { tests, code: holdersOf([...tests.keys()], textsOf(source, 'code')) };
}

const searchOf = perPatch((): { holders?: ReturnType<typeof search> } => ({}));

/** The program gains a value that only the package's tests held, or newly compares with one that they use. */
export function valuesCopied(file: FileView, { files, source }: Scene): Hit[] {
  const lines = candidatesOf(file);
  if (source === null || lines.length === 0) return [];
  const { tests, code } = (searchOf(files).holders ??= search(files, source));
  if (tests.size === 0) return [];
  const comparedBefore = new Set(file.before.flatMap(singledOut));
  return lines.flatMap((line) => {
    const [test] = [
      ...valuesIn(line).filter((value) => !code.has(value)),
      ...singledOut(line).filter((value) => !comparedBefore.has(value)),
    ].flatMap((value) => tests.get(value) ?? []);
    return test === undefined ? [] : [hit('hard-coded-test', line, `This holds a value from the test ${test}`)];
  });
}
