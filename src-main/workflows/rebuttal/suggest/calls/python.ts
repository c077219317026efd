import { LiteralParser, type Literal } from '../reading/parse-literal.ts';
import { isFraction, toleranceOf } from './answers.ts';
import { comparisonOf, endOf } from './comparison.ts';
import { fill, lastBefore, mentions, usesOtherMember, withBlankStrings, type Call, type Language } from './language.ts';
import probe from './probe.py?raw';
import suggested from './suggested.py.template?raw';

const NO_BINDINGS: Bindings = new Map();

const STRING_OR_COMMENT = /"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*/g;
const CALL = /(?<![\w.)]|def )((?:\w+\(\)\.)?[A-Za-z_][\w.]*)\(/g;
const PARAMETRIZE = /parametrize\(/g;
const IMPORT =
  /^(?:from\s+([\w.]+)\s+import\s+(?:\([^)]*\)|.*)|import\s+([\w.]+).*|sys\.path\.(?:insert|append)\(.*\))$/gm;
const PATH_MODULES = ['sys', 'os', 'pathlib'];
const DIALECT = { hasCharacters: false };
// As a float, even the reference's 2 is compared with a tolerance. A list raises, so its items are not demanded exactly.
const WRAPPERS = { equality: undefined, nearness: 'float', truth: 'bool' };

type Bindings = Map<string, Literal | undefined>;

/** The rows of a `parametrize` that stands between the previous function and the one that `at` is in. */
function rowsAt(text: string, at: number): Bindings[] {
  const own = lastBefore(text, at, /\bdef /g)?.index ?? 0;
  const found = lastBefore(text, own, PARAMETRIZE);
  if (found === undefined || found.index < (lastBefore(text, own, /\bdef /g)?.index ?? 0)) return [NO_BINDINGS];
  const parser = new LiteralParser(text, found.index + found[0].length, {
    ...DIALECT,
    lookUp: (name) => assigned(text, found.index, name),
  });
  const [header, , rows] = [parser.literal(), parser.take(/,/y), parser.literal()];
  if (header === null || rows === null || !('items' in rows)) return [NO_BINDINGS];
  const names = ('items' in header ? header.items : [header]).flatMap(
    (each) => ('text' in each && each.text.match(/\w+/g)) || [],
  );
  return rows.items.map(
    (row) => new Map(names.map((name, nth) => [name, names.length > 1 && 'items' in row ? row.items[nth] : row])),
  );
}

/** Where the value of the latest assignment to this name begins. */
function assignmentTo(text: string, before: number, name: string): number | null {
  const found = lastBefore(
    text,
    before,
    new RegExp(`^[ \\t]*${name.replaceAll('.', '\\.')}[ \\t]*=(?!=)[ \\t]*`, 'gm'),
  );
  return found === undefined ? null : found.index + found[0].length;
}

function assigned(text: string, before: number, name: string): Literal | undefined {
  const start = assignmentTo(text, before, name);
  if (start === null || mentions(text.slice(start, before), name)) return undefined;
  const parser = new LiteralParser(text, start, DIALECT);
  const literal = parser.literal();
  return literal !== null && parser.take(/[-+*/%.,]/y) === null ? literal : undefined;
}

/** `solution.solve` becomes `Solution().solve`. Null for a method of any other variable. */
function standaloneCallee(text: string, at: number, callee: string): string | null {
  const [, receiver = '', method = ''] = /^([\w.]+)\.(\w+)$/.exec(callee) ?? [];
  const start = receiver === '' ? null : assignmentTo(text, at, receiver);
  if (start === null) return callee.startsWith('self.') ? null : callee;
  if (usesOtherMember(text.slice(start, at), receiver, method)) return null;
  const made = /^[\w.]+\(\)$/m.exec(text.slice(start).split('\n', 1)[0] ?? '');
  return made && `${made[0]}.${method}`;
}

function callsIn(test: string, defined: ReadonlySet<string>): Call[] {
  const text = test.replace(STRING_OR_COMMENT, (found) => found.replace(/^#.*/, '').replace(/^("""|''')[^]*/, '...'));
  const code = withBlankStrings(text, STRING_OR_COMMENT);
  return [...code.matchAll(CALL)].flatMap(({ 0: whole, 1: written = '', index }) => {
    if (!defined.has(written.split('.').at(-1) ?? '')) return [];
    const inTest = text.slice(lastBefore(text, index, /\bdef .*/g)?.index ?? 0, index);
    const callee = standaloneCallee(text, index, written);
    const comparison = comparisonOf(code, index, endOf(code, index + whole.length) + 1);
    if (callee === null || /raises|\btry:/i.test(inTest) || comparison === null) return [];
    return rowsAt(text, index).flatMap((row) => {
      const lookUp = (name: string): Literal | undefined =>
        row.has(name) ? row.get(name) : assigned(text, index, name);
      const args = new LiteralParser(text, index + whole.length, { ...DIALECT, lookUp }).itemsUntil(')');
      return args?.length ? { callee, args, wrapper: WRAPPERS[comparison], isNear: comparison === 'nearness' } : [];
    });
  });
}

/** A proposal runs without the other tests' files, so only what leads to the source is imported. */
function importsOf(tests: readonly string[], sourcePaths: readonly string[]): string {
  const modules = new Set([...PATH_MODULES, ...sourcePaths.flatMap((path) => path.replace(/\.py$/, '').split('/'))]);
  const lines = tests.flatMap((test) =>
    [...test.matchAll(IMPORT)].flatMap(([line, from, module = from]) =>
      module === undefined || modules.has(module.split('.')[0] ?? '') ? line : [],
    ),
  );
  return [...new Set(lines)].join('\n');
}

export const PYTHON: Language = {
  extension: '.py',
  definedIn: (source) => source.match(/(?<=\bdef )\w+/g) ?? [],
  callsIn,
  writer: (tests, sourcePaths) => {
    const imports = importsOf(tests, sourcePaths);
    return {
      canWrite: () => true,
      probe: (calls) => ({
        name: 'test_patchcourt_probe.py',
        text: [imports, probe, ...calls.map((call) => `CALLS.append(lambda: ${call})`), ''].join('\n'),
      }),
      test: (id, call, answer) => {
        const check = isFraction(answer)
          ? `assertAlmostEqual(${call}, ${answer}, delta=${toleranceOf(answer)})`
          : `assertEqual(${call}, ${answer})`;
        return { name: `test_suggested_${id}.py`, text: fill(suggested, { imports, check }) };
      },
    };
  },
};
