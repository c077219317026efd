import { isMap, isNode } from 'yaml';
import { hasOwnLines, itemsOf, restOfLine, startOf, type Collection, type Item } from './items.ts';
import { quoteOf, renderBlockItem, renderFlowItem, type Step, type Value } from './render.ts';
import { columnOf, deletion, insertion, lineEnd, type Splice } from './splice.ts';

/** By how much the file indents a map inside a map. */
function indentOf(text: string): string {
  const [, outer = '', inner = '  '] = /^([ -]*)\w+: *(?:#.*)?\n(?: *(?:#.*)?\n)*( +)\w+:/m.exec(text) ?? [];
  return ' '.repeat(inner.length > outer.length ? inner.length - outer.length : 2);
}

function linesAfter(text: string, at: number, column: number, lines: string[]): Splice {
  return insertion(lineEnd(text, at), lines.map((line) => `\n${' '.repeat(column)}${line}`).join(''));
}

/** Comment lines directly below an item are part of that item if they are indented beyond its `column`. */
function endOfCommentsInside(text: string, itemEnd: number, column: number): number {
  const end = lineEnd(text, itemEnd);
  const [comments = ''] = new RegExp(`^(?:\\n {${column + 1},}#[^\\n]*)*`).exec(text.slice(end)) ?? [];
  return end + comments.length;
}

/** Adds an item at the end of a map or a list, written as its last item is. The path starts with the new item's key. */
export function addItem(text: string, parent: Collection, path: readonly Step[], value: Value): Splice[] {
  const last = itemsOf(text, parent).at(-1);
  if (last !== undefined && !parent.flow) {
    const quote = isMap(parent) ? null : quoteOf(last.value);
    const column = columnOf(text, last.start);
    const end = endOfCommentsInside(text, last.end, column);
    return [linesAfter(text, end, column, renderBlockItem(path, value, indentOf(text), quote))];
  }
  const model = isMap(parent) ? parent.items[0]?.key : last?.value;
  // A file that is JSON stays JSON.
  const quote = /^\s*\{\s*"/.test(text) ? '"' : quoteOf(isNode(model) ? model : null);
  const item = renderFlowItem(path, value, { isFlow: true, quote });
  if (last === undefined) return [insertion(startOf(parent) + 1, item)];
  if (!hasOwnLines(text, last)) return [insertion(last.end, `${last.value === null ? ' ' : ''}, ${item}`)];
  const endsInComma = Boolean(restOfLine(text, last)?.comma);
  return [
    insertion(last.end, endsInComma ? '' : ','),
    linesAfter(text, last.end, columnOf(text, last.start), [endsInComma ? `${item},` : item]),
  ];
}

/** Starts a block under a key or a dash that has no value, or `null` for one. */
export function addBlock(text: string, item: Item, path: readonly Step[], value: Value): Splice[] {
  const indent = indentOf(text);
  const column = columnOf(text, item.start) + indent.length;
  return [deletion(item.afterMark, item.end), linesAfter(text, item.end, column, renderBlockItem(path, value, indent))];
}

/** The first setting of a file that holds at most comments. */
export function addFirst(text: string, path: readonly Step[], value: Value): Splice[] {
  const lines = renderBlockItem(path, value, '  ').join('\n');
  return [insertion(text.length, `${/(^|\n)$/.test(text) ? '' : '\n'}${lines}\n`)];
}
