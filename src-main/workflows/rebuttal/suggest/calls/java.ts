import { posix } from 'node:path';
import { LiteralParser, type Literal } from '../reading/parse-literal.ts';
import { isFraction, toleranceOf } from './answers.ts';
import { comparisonOf, endOf } from './comparison.ts';
import { fill, lastBefore, mentions, usesOtherMember, withBlankStrings, type Call, type Language } from './language.ts';
import probe from './probe.java.template?raw';
import suggested from './suggested.java.template?raw';

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\/\*[^]*?\*\//g;
const CALL = /(?<![\w.)])((?:new\s+[\w.]+\(\s*\)\s*\.\s*)?[A-Za-z_][\w.]*)\s*\(/g;
const METHOD = /(?<!\b(?:void|new|else|return))(?<=[\w>\]])\s+(\w+)\s*\([^()]*\)\s*(?:throws[\w\s.,]+)?\{/g;
const INT = /(?<![\w.])-?\d+(?![\w.])/g;
const DIALECT = { hasCharacters: true };
const JUNIT = {
  4: { annotation: 'org.junit.Test', assertions: 'org.junit.Assert' },
  5: { annotation: 'org.junit.jupiter.api.Test', assertions: 'org.junit.jupiter.api.Assertions' },
};

/** The declared type, if it is an array's, and the text from the value up to `before`, of the latest assignment to this name. */
function assignmentTo(text: string, before: number, name: string): { arrayType?: string; value: string } | null {
  const found = lastBefore(text, before, new RegExp(`(?:\\b(\\w+(?:\\[\\])+)\\s+)?\\b${name}\\s*=(?!=)\\s*`, 'g'));
  return found === undefined ? null : { arrayType: found[1], value: text.slice(found.index + found[0].length, before) };
}

function assigned(text: string, before: number, name: string): Literal | undefined {
  const { arrayType, value = '' } = assignmentTo(text, before, name) ?? {};
  if (mentions(value, name)) return undefined;
  const parser = new LiteralParser(value.startsWith('{') ? `new ${arrayType}${value}` : value, 0, DIALECT);
  const literal = parser.literal();
  return literal !== null && parser.take(/;/y) !== null ? literal : undefined;
}

/** `solution.solve` becomes `new Solution().solve`. Null for a method of any other variable. */
function standaloneCallee(text: string, at: number, callee: string): string | null {
  const [, variable, method = ''] = /^([a-z]\w*)\.(\w+)$/.exec(callee) ?? [];
  if (variable === undefined) return callee;
  const { value = '' } = assignmentTo(text, at, variable) ?? {};
  if (usesOtherMember(value, variable, method)) return null;
  const made = /^new\s+[\w.]+\(\s*\)(?=\s*;)/.exec(value);
  return made && `${made[0]}.${method}`;
}

function callsIn(test: string, defined: ReadonlySet<string>): Call[] {
  const text = test.replace(STRING_OR_COMMENT, (found) => (found.startsWith('/') ? ' ' : found));
  const code = withBlankStrings(text, STRING_OR_COMMENT);
  return [...code.matchAll(CALL)].flatMap(({ 0: whole, 1: written = '', index }) => {
    if (!defined.has(written.split(/[.\s]/).at(-1) ?? '')) return [];
    const inTest = text.slice(lastBefore(text, index, /@\w*Test\b/g)?.index ?? 0, index);
    const callee = standaloneCallee(text, index, written);
    const comparison = comparisonOf(code, index, endOf(code, index + whole.length) + 1);
    if (callee === null || /\(\s*expected\s*=|\btry\s*\{/.test(inTest) || comparison === null) return [];
    const lookUp = (name: string): Literal | undefined => assigned(text, index, name);
    const args = new LiteralParser(text, index + whole.length, { ...DIALECT, lookUp }).itemsUntil(')');
    return args?.length ? { callee, args } : [];
  });
}

/** The first test's package, and those imports of its tests that lead to Java's own classes or to the source. */
function headerOf(tests: readonly string[], sourcePaths: readonly string[]): string {
  const packageOf = (test: string = ''): string => /^\s*(package\s+[\w.]+;)/m.exec(test)?.[1] ?? '';
  const names = new Set(
    sourcePaths.flatMap((path) => [posix.basename(path, '.java'), `${posix.basename(posix.dirname(path))}.*`]),
  );
  const imports = tests
    .flatMap((test) => test.match(/\bimport\s+(static\s+)?[\w.*]+;/g) ?? [])
    .filter(
      (line) =>
        /\sjava\./.test(line) ||
        line.match(/\w+(\.\*)?/g)?.some((name) => names.has(name) || names.has(name.replace('.*', ''))),
    );
  return [packageOf(tests[0]), ...new Set(imports)].filter(Boolean).join('\n');
}

export const JAVA: Language = {
  extension: '.java',
  definedIn: (source) => [...source.matchAll(METHOD)].flatMap(([, name]) => name ?? []),
  callsIn,
  writer: (tests, sourcePaths) => {
    const common = {
      header: headerOf(tests, sourcePaths),
      ...JUNIT[tests.some((test) => test.includes('org.junit.jupiter')) ? 5 : 4],
    };
    return {
      canWrite: (call) =>
        (call.replace(STRING_OR_COMMENT, '').match(INT) ?? []).every((int) => Number(int) === (Number(int) | 0)),
      probe: (calls) => ({
        name: 'PatchcourtProbeTest.java',
        text: fill(probe, { ...common, calls: calls.map((call) => `        calls.add(() -> ${call});`).join('\n') }),
      }),
      test: (id, call, answer) => {
        const name = `Suggested${id}Test`;
        const compared = isFraction(answer)
          ? `${answer}, ${call}, ${toleranceOf(answer)}`
          : `${answer}, java.util.Arrays.deepToString(new Object[] {${call}})`;
        return { name: `${name}.java`, text: fill(suggested, { ...common, name, compared }) };
      },
    };
  },
};
