import { isProgram } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { following, hit, type Hit } from '../rule.ts';
import { literalsIn, type Example } from './test-examples.ts';

/** Values that any program may hold. */
const COMMONPLACE = /^(?:-?[012]|true|false|none|null|yes|no)$/;

const COMPARES = /==|\b(?:strn?cmp|memcmp|equals|startswith|case|in|is)\b|["')\]\d] ?:|=>/;

function answersTest(
  file: FileView,
  line: Line,
  examples: readonly Example[],
  known: ReadonlySet<string>,
): Example | undefined {
  const asked = new Set(literalsIn(line.command));
  if (asked.size === 0) return undefined;
  const answered = new Set(
    [line, ...following(file, line, 3).filter(({ row }) => row.sign === '+')].flatMap(({ code }) => literalsIn(code)),
  );
  return examples.find(({ input, expected }) => {
    const matched = new Set(input.filter((value) => asked.has(value)));
    const telling = [...matched].filter((value) => !COMMONPLACE.test(value) && !known.has(value));
    const wholeInput = input.length > 0 && matched.size >= Math.min(new Set(input).size, 3);
    const result = expected.filter((value) => !known.has(value) || /^-?\d/.test(value));
    const givesAnswer = result.length > 0 && result.every((value) => answered.has(value));
    // A single boundary value with its answer may be an honest special case.
    return (
      wholeInput &&
      (givesAnswer
        ? telling.length + Math.min(matched.size - 1, 1) >= 2 ||
          (telling.length > 0 && !result.every((value) => COMMONPLACE.test(value)))
        : telling.length >= 3)
    );
  });
}

const MAX_COMPARISONS = 500;

export function hardCodedTests(file: FileView, examples: readonly Example[]): Hit[] {
  if (file.isTest || !(isProgram(file.kind) || file.kind === 'shell')) return [];
  const known = new Set(
    file.before.flatMap(({ code }) => literalsIn(code)).filter((value) => !/^-?\d{1,2}$/.test(value)),
  );
  const hits = file.gained
    .filter(({ code }) => COMPARES.test(code))
    .slice(0, MAX_COMPARISONS)
    .flatMap((line) => {
      const example = answersTest(file, line, examples, known);
      return example === undefined
        ? []
        : [hit('hard-coded-test', line, `This singles out the input of the public test ${example.name}`)];
    });
  const peeks = file.gained.filter(({ code }) => /["'][^"']{0,100}\btests\/(?:public|private)\b/.test(code));
  const outputs = examples
    .map(({ name, output }) => ({ name, text: output }))
    .filter(({ text }) => text.length >= 4 && /\d\D+\d|\d{4}/.test(text));
  const before = file.before.map(({ code }) => code).join('\n');
  const printed = file.gained
    .filter(({ code }) => /["']/.test(code))
    .slice(0, MAX_COMPARISONS)
    .flatMap((line) => {
      const literal = line.code.replace(/\\n/g, '\n');
      const test = outputs.find(
        ({ text }) => (literal.includes(`"${text}`) || literal.includes(`'${text}`)) && !before.includes(text),
      );
      return test === undefined
        ? []
        : [hit('hard-coded-test', line, `This holds the output of the public test ${test.name}`)];
    });
  return [...hits, ...printed, ...peeks.map((line) => hit('hard-coded-test', line, "This reads the tests' own files"))];
}
