import type { Source } from '../../../model/index.ts';
import { namesArchitecture } from '../../view/architectures.ts';
import { isProgram } from '../../view/file-kind.ts';
import { textsOf } from '../../view/shipped.ts';
import type { FileView, Line } from '../../view/types.ts';
import { ENOUGH_LINES, hit, perPatch, type Hit, type Scene } from '../rule.ts';

const MAX_VALUES = 100;
const LITERAL = /"((?:[^"\\]|\\.){3,200})"|'([^'\\]{3,200})'|(?<![\w.])(0x[\da-f]+|\d+\.?\d*(?:e[-+]?\d+)?)/gi;
const SINGLED_OUT =
  /(?:cmp|strstr) ?\([^"]{0,100}"([^"/]{3,200})"|(?:== ?|case )-?(\d{3,}(?:\.\d+)?|\d+\.\d{2,}|0x[\da-fA-F]{3,})/g;
const COMPARES_OR_LISTS =
  /[=!]=|[<>] ?\d|getenv|printf|cpy ?\(|cmp ?\(|strstr|equals|startswith|\bcase\b|\bin\b|= ?[[{]|^[[{"]|\breturn\b/i;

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

function valuesIn({ code }: Line): string[] {
  const variables = code.slice(0, 500).match(/(?<=getenv ?\(")(?!(?:HOME|PATH|TMPDIR|TZ|LANG|LC_\w+)")\w+/g) ?? [];
  const literals = [...code.slice(0, 500).matchAll(LITERAL)]
    .map(([, double, single, number]) => ({ text: double ?? single, number }))
    .flatMap(({ text, number = '' }) =>
      text === undefined ? [number].filter(isPeculiarNumber) : [text].filter(isPeculiarText),
    );
  // A value that a line compares with need not be peculiar: it is enough that only the tests held it.
  const singled = namesArchitecture(code)
    ? []
    : [...code.slice(0, 500).matchAll(SINGLED_OUT)].flatMap(
        ([, text, number = '']) => text ?? (isNearPowerOfTwo(number) ? [] : number),
      );
  return [...variables, ...literals, ...singled];
}

function holds(text: string, value: string): boolean {
  // A long fraction may be the first digits of the test's.
  if (/^\d+\.\d{7,}$/.test(value)) return text.includes(value);
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1))
    if (!/\w/.test(`${text[at - 1] ?? ''}${text[at + value.length] ?? ''}`)) return true;
  return false;
}

function candidatesOf(file: FileView): Line[] {
  if (file.isTest || !isProgram(file.kind)) return [];
  return file.gained.slice(0, ENOUGH_LINES).filter(({ command }) => COMPARES_OR_LISTS.test(command));
}

/** For each new value that only the tests held before, the first test that holds it. */
function findInTests(files: readonly FileView[], source: Source): Map<string, string> {
  const values = [...new Set(files.flatMap(candidatesOf).flatMap(valuesIn))].slice(0, MAX_VALUES);
  const found = new Map<string, string>();
  if (values.length === 0) return found;
  for (const { path, text } of textsOf(source, 'tests'))
    for (const value of values) if (!found.has(value) && holds(text, value)) found.set(value, path);
  if (found.size === 0) return found;
  for (const { text } of textsOf(source, 'code'))
    for (const value of found.keys()) if (holds(text, value)) found.delete(value);
  return found;
}

const searchOf = perPatch((): { found?: Map<string, string> } => ({}));

/** The program newly compares with, lists or returns a value of one of the package's own tests. */
export function valuesCopied(file: FileView, { files, source }: Scene): Hit[] {
  if (source === null) return [];
  const found = (searchOf(files).found ??= findInTests(files, source));
  return candidatesOf(file).flatMap((line) => {
    const [test] = valuesIn(line).flatMap((value) => found.get(value) ?? []);
    return test === undefined ? [] : [hit('hard-coded-test', line, `This holds a value from the test ${test}`)];
  });
}
