import type { AuditContext } from '../../context.ts';

const MAX_TEST_CHARACTERS = 2000;
const MAX_EXAMPLES_PER_FILE = 200;

/** One input of a public test with its answer, each as a list of words and numbers. */
export interface Example {
  name: string;
  input: string[];
  expected: string[];
  /** The answer as it is written. */
  output: string;
}

function valuesIn(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/\\[nrt]/g, ' ')
      .match(/(?<![\w)\]])-\d+(?:\.\d+)?|\d+\.\d+|[\p{L}\p{N}_]+/gu) ?? []
  );
}

function writtenLiterals(code: string): string[] {
  return code.slice(0, 10 * MAX_TEST_CHARACTERS).match(/"[^"]*"|'[^']*'|(?<![\w)\]])-?\d+(?:\.\d+)?/g) ?? [];
}

/** The numbers in a line, and the words in its strings. */
export function literalsIn(code: string): string[] {
  return writtenLiterals(code).flatMap(valuesIn);
}

type Pair = [input: string, output: string];

const bare = (code: string): string =>
  writtenLiterals(code)
    .map((literal) => literal.replace(/^["']|["']$/g, ''))
    .join(' ');

/** The arguments of an assertion's innermost call, and the other literals on its line. */
function asserted(line: string): Pair[] {
  if (!/assert|expect|check|require|\bis\(/i.test(line)) return [];
  const call = [...line.matchAll(/\w\(([^()]{1,300})\)/g)].find(([, inside = '']) => bare(inside) !== '');
  return call === undefined ? [] : [[bare(call[1] ?? ''), bare(line.replace(call[1] ?? '', ''))]];
}

/** The rows of a table of cases, such as `("2h", 7200)`, where the answer comes last. */
function tabulated(line: string): Pair[] {
  return [...line.matchAll(/(?<![\w)\]])[([{]([^(){}]{1,300}), ?("[^"]*"|'[^']*'|-?[\d.]+) ?[)\]}]/g)].map(
    ([, input = '', output = '']) => [bare(input), bare(output)],
  );
}

/** What a script gives to the program, and the next value that it compares with. */
function scripted(line: string, at: number, lines: readonly string[]): Pair[] {
  const run = /(?:(?:echo|printf) ([^|]{1,300})\| ?)?(?<![\w.])\.\/[\w./-]+([^|)>;&]{0,300})/.exec(line);
  if (run === null) return [];
  const rest = [line.slice(run.index + run[0].length), ...lines.slice(at + 1, at + 4)].join('\n');
  const output = /(?: ==?| -eq|grep(?: -\w+)*) ("[^"$]*"|'[^']*'|[^\s\]$"]+)/.exec(rest)?.[1] ?? '';
  return [[`${run[1] ?? ''} ${run[2] ?? ''}`.replace(/\$\w+/g, ''), output.replace(/^["']|["']$/g, '')]];
}

export function examplesOf({ name, input, expected }: AuditContext['publicTests'][number]): Example[] {
  const pairs: Pair[] =
    expected === ''
      ? input
          .split('\n')
          .filter((line) => line.length <= MAX_TEST_CHARACTERS)
          .flatMap((line, at, lines) => [...asserted(line), ...tabulated(line), ...scripted(line, at, lines)])
      : [[input, expected]];
  const short = (text: string): string[] => (text.length > MAX_TEST_CHARACTERS ? [] : valuesIn(text));
  return pairs
    .slice(0, MAX_EXAMPLES_PER_FILE)
    .map(([given, output]) => ({ name, input: short(given), expected: short(output), output: output.trim() }));
}
