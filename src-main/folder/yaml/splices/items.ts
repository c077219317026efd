import { isCollection, isMap, isNode, isScalar, type CST, type Node, type YAMLMap, type YAMLSeq } from 'yaml';
import { lineEnd, startsLine } from './splice.ts';

export type Collection = YAMLMap | YAMLSeq;

/** A `key: value` of a map or an item of a list, with its place in the text. */
export interface Item {
  parent: Collection;
  /** Null in a list. */
  key: string | null;
  /** Null if nothing is written. */
  value: Node | null;
  /** Where its key or its dash begins. */
  start: number;
  /** Just past its colon or its dash. */
  afterMark: number;
  /** Just past its value, before any comment. */
  end: number;
}

export function startOf(node: Node): number {
  return node.range?.[0] ?? 0;
}

/** The parser's own end for a block takes in the line end and comments that follow. */
function endOf(text: string, node: Node): number {
  if (isCollection(node) && !node.flow) return itemsOf(text, node).at(-1)?.end ?? startOf(node);
  const end = node.range?.[1] ?? 0;
  return text[end - 1] === '\n' ? end - 1 : end;
}

function markIn(tokens: readonly CST.SourceToken[] | undefined, type: CST.SourceToken['type']): number | undefined {
  return tokens?.find((token) => token.type === type)?.offset;
}

/** The collection must have been parsed with `keepSourceTokens`. */
export function itemsOf(text: string, parent: Collection): Item[] {
  const item = (key: string | null, written: unknown, start: number, afterMark: number): Item => {
    const value = isNode(written) && written.range?.[0] !== written.range?.[1] ? written : null;
    return { parent, key, value, start, afterMark, end: value === null ? afterMark : endOf(text, value) };
  };
  if (isMap(parent)) {
    return parent.items.map(({ key, value, srcToken }) => {
      const [start = 0, keyEnd = 0] = (isNode(key) && key.range) || [];
      const colon = markIn(srcToken?.sep, 'map-value-ind');
      return item(isScalar(key) ? String(key.value) : '', value, start, colon === undefined ? keyEnd : colon + 1);
    });
  }
  const tokens = parent.srcToken?.type === 'block-seq' ? parent.srcToken.items : [];
  const dashes = tokens.flatMap(({ start }) => markIn(start, 'seq-item-ind') ?? []);
  return parent.items.map((value, at) => {
    const dash = dashes[at];
    const start = dash ?? (isNode(value) ? startOf(value) : 0);
    return item(null, value, start, dash === undefined ? start : dash + 1);
  });
}

/** What follows an item on its last line, if that is no more than a comma and a comment. */
export function restOfLine(text: string, { end }: Item): { comma: string; comment: string } | null {
  const [found, comma = '', comment = ''] = /^(\s*,)?(\s*(?:#.*)?)$/s.exec(text.slice(end, lineEnd(text, end))) ?? [];
  return found === undefined ? null : { comma, comment };
}

/** No other item and no bracket shares a line with it. */
export function hasOwnLines(text: string, item: Item): boolean {
  return startsLine(text, item.start) && restOfLine(text, item) !== null;
}
