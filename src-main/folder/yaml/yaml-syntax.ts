import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
  type ErrorCode,
} from 'yaml';
import { InputError, messageOf } from '../../lib/index.ts';
import { nameKey } from '../files/names.ts';

export type KeyPath = readonly PropertyKey[];

const MAX_NESTING = 32;
const TOO_DEEP = [`This is nested more than ${MAX_NESTING} deep.`, 'No setting needs that.'] as const;
/** The library searches the whole document for each alias, so their number is limited. */
const MAX_ALIASES = 1000;
const QUOTE = 'Put the value in quotes.';
const ALIGN = 'Line the keys of one level up, and put a value that holds ": " in quotes.';
const ADVICE: Partial<Record<ErrorCode, [cause: string, cure: string]>> = {
  TAB_AS_INDENT: ['This line is indented with a tab.', 'Indent with spaces.'],
  MULTIPLE_DOCS: ['A second YAML document starts here.', 'Take the "---" line out.'],
  BLOCK_AS_IMPLICIT_KEY: ['A key stands where a value should.', ALIGN],
  MULTILINE_IMPLICIT_KEY: ['This line is not of the form "key: value".', 'Put a colon and a space after the key.'],
  BAD_DQ_ESCAPE: ['A backslash between double quotes starts an escape.', 'Use single quotes.'],
};

const PASTE_DAMAGE: [line: RegExp, cause: string, cure: string][] = [
  [/^```/, 'This is a Markdown fence.', 'Take the lines of backticks out.'],
  [
    /^[ -]*(\w[\w-]*:?)?\u00a0/,
    'This line has a no-break space, which YAML takes for a letter.',
    'Type a plain space.',
  ],
];

/** What text picks up on its way from a web page or a chat. The parser reports it as something else. */
export function findPasteDamage(text: string, file: string): InputError | null {
  const lines = text.split('\n');
  for (const [pattern, cause, cure] of PASTE_DAMAGE) {
    const index = lines.findIndex((line) => pattern.test(line));
    if (index >= 0) return new InputError(cause, cure, { file, line: index + 1 });
  }
  return null;
}

function lineAt(document: Document, lines: LineCounter, path: KeyPath): number | null {
  let node: unknown = document.contents;
  let offset: number | undefined;
  for (const step of path) {
    if (isMap(node)) {
      const pair = node.items.find(({ key }) => isScalar(key) && nameKey(String(key.value)) === nameKey(String(step)));
      if (!isScalar(pair?.key)) break;
      offset = pair.key.range?.[0];
      node = pair.value;
    } else if (isSeq(node) && typeof step === 'number') {
      node = node.items[step];
      if (isScalar(node) || isMap(node) || isSeq(node)) offset = node.range?.[0];
    } else break;
  }
  return offset === undefined ? null : lines.linePos(offset).line;
}

function parseSafely(text: string, lineCounter: LineCounter, file: string): Document {
  try {
    // The library's own search for a repeated key takes quadratic time.
    return parseDocument(text, {
      // Every value is read as text, so that ids such as `007`, `no` and `1.10` stay as they are written.
      schema: 'failsafe',
      merge: true,
      uniqueKeys: false,
      lineCounter,
      prettyErrors: false,
    });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    // The parser ran out of stack, on closing the levels that the line before had opened.
    throw new InputError(...TOO_DEEP, { file, line: Math.max(1, lineCounter.lineStarts.length - 1) });
  }
}

/** The offset of a key that occurs twice in one map. */
function findRepeatedKey(document: Document): number | null {
  let offset: number | null = null;
  visit(document, {
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) offset ??= key.range?.[0] ?? 0;
        seen.add(key.value);
      }
    },
  });
  return offset;
}

/** Gives texts, arrays and Maps, with null for a value that was left empty. */
export function parseYamlSyntax(
  text: string,
  file: string,
): { value: unknown; lineOf: (path: KeyPath) => number | null } {
  const lineCounter = new LineCounter();
  const refuse = (offset: number | undefined, cause: string, cure: string): InputError =>
    new InputError(cause, cure, { file, line: offset === undefined ? null : lineCounter.linePos(offset).line });
  const document = parseSafely(text, lineCounter, file);

  const anchors = new Set<string>();
  let aliases = 0;
  visit(document, {
    Node(_key, node, ancestors) {
      if (ancestors.length > 2 * MAX_NESTING) {
        throw refuse(node.range?.[0], ...TOO_DEEP);
      }
      if (isAlias(node) && !anchors.has(node.source)) {
        throw refuse(node.range?.[0], 'YAML reads a value that starts with * as an alias.', QUOTE);
      }
      if (isAlias(node) && ++aliases > MAX_ALIASES) {
        throw refuse(node.range?.[0], `There are more than ${MAX_ALIASES} aliases.`, 'Write the values out.');
      }
      // Otherwise `build: ! grep x` would silently lose its negation.
      if (node.tag !== undefined && !node.tag.startsWith('tag:yaml.org')) {
        throw refuse(node.range?.[0], 'YAML reads a value that starts with ! as a tag.', QUOTE);
      }
      if (node.anchor !== undefined) anchors.add(node.anchor);
    },
    Pair(_key, pair) {
      if (!isScalar(pair.value) || pair.value.type !== 'PLAIN' || !isScalar(pair.key)) return;
      // Programs write `null` for an unset value, but a team may be called that.
      const isName = /^(name|id|track|title)$/i.test(String(pair.key.value));
      if (!isName && /^(null|~)$/i.test(String(pair.value.value))) pair.value = null;
    },
  });
  const error = document.errors.find(({ code }) => code === 'TAB_AS_INDENT') ?? document.errors[0];
  if (error !== undefined) {
    const [cause, cure] = ADVICE[error.code] ?? [`This is not valid YAML: ${error.message}.`, ALIGN];
    throw refuse(error.pos[0], cause, cure);
  }
  const repeated = findRepeatedKey(document);
  if (repeated !== null) throw refuse(repeated, 'This key is given twice.', 'Keep one of them.');
  try {
    const value: unknown = document.toJS({ mapAsMap: true });
    return { value, lineOf: (path) => lineAt(document, lineCounter, path) };
  } catch (failure) {
    throw refuse(undefined, `Its aliases cannot be resolved: ${messageOf(failure)}.`, 'Write the values out.');
  }
}
