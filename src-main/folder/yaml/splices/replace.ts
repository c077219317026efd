import { isScalar, type YAMLSeq } from 'yaml';
import { addItem } from './add.ts';
import { hasOwnLines, itemsOf, restOfLine, startOf, type Item } from './items.ts';
import { removeItem, removeValue } from './remove.ts';
import { quoteOf, renderInline, type Step, type Value } from './render.ts';
import { commentsAbove, insertion, lineEnd, lineStart, type Splice } from './splice.ts';

/** Writes a value on the line of its key, in the quotes that the old value had. */
export function replaceValue(text: string, item: Item, path: readonly Step[], value: Value): Splice[] {
  const old = item.value;
  const isFigure =
    typeof value === 'string' && path.length === 0 && /^(-?(0|[1-9]\d*)(\.\d+)?|true|false)$/.test(value);
  const quote = quoteOf(old) ?? (/^\s*\{\s*"/.test(text) && !isFigure ? '"' : null);
  const rendered = renderInline(path, value, { isFlow: item.parent.flow === true, quote });
  const isBlock = old === null || /^block-/.test(old.srcToken?.type ?? '');
  if (isBlock) return [insertion(item.afterMark, ` ${rendered}`), ...removeValue(text, item)];
  return [{ from: startOf(old), to: item.end, text: rendered }];
}

/** Where an item's value lies and, if it has lines of its own, the comments above it and beside it. */
function partsOf(text: string, item: Item, withComments: boolean): [from: number, to: number][] {
  const value: [number, number] = [item.value === null ? item.end : startOf(item.value), item.end];
  if (!withComments) return [value];
  const end = lineEnd(text, item.end);
  const beside = end - (restOfLine(text, item)?.comment.length ?? 0);
  return [[commentsAbove(text, item.start), lineStart(text, item.start)], value, [beside, end]];
}

/**
 * One step from a list towards `wanted`, or nothing once it is there: adds an item, removes one, or puts all in order.
 * An item that stays keeps its spelling and its comments.
 */
export function stepTowards(text: string, list: YAMLSeq, wanted: readonly string[]): Splice[] {
  const items = itemsOf(text, list);
  const spare = [...items];
  const sources = wanted.map((value) => {
    const at = spare.findIndex((item) => isScalar(item.value) && item.value.value === value);
    return at < 0 ? undefined : spare.splice(at, 1)[0];
  });
  const lacking = wanted[sources.indexOf(undefined)];
  if (lacking !== undefined) return addItem(text, list, [items.length], lacking);
  if (spare.length > 0) return removeItem(text, spare.slice(-1));
  const withComments = items.every((item) => hasOwnLines(text, item));
  return items.flatMap((item, at) => {
    const source = sources[at];
    if (source === undefined || source === item) return [];
    const moved = partsOf(text, source, withComments).map((part) => text.slice(...part));
    return partsOf(text, item, withComments).map(([from, to], part) => ({ from, to, text: moved[part] ?? '' }));
  });
}
