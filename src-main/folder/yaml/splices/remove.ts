import { isCollection } from 'yaml';
import { hasOwnLines, itemsOf, startOf, type Item } from './items.ts';
import { commentsAbove, deletion, lineDeletion, lineEnd, lineStart, startsLine, type Splice } from './splice.ts';

/** Takes an item's value out and leaves its key, and the comment on the key's line. */
export function removeValue(text: string, item: Item): Splice[] {
  const { value, afterMark, end } = item;
  if (value === null) return [];
  const start = startOf(value);
  if (lineStart(text, start) > afterMark && !item.parent.flow) return [lineDeletion(text, start, end)];
  const header = /^[|>][\d+-]*/.exec(text.slice(start, end))?.[0];
  if (header === undefined) return [deletion(afterMark, end)];
  return [deletion(afterMark, start + header.length), deletion(lineEnd(text, start), end)];
}

function hasComment(text: string, item: Item): boolean {
  const { value, start, end } = item;
  // A comment among the lines of a block is about those lines.
  const isBlock = isCollection(value) && !value.flow;
  const around = isBlock
    ? text.slice(item.afterMark, startOf(value))
    : text.slice(item.afterMark, value === null ? end : startOf(value)) + text.slice(end, lineEnd(text, end));
  return around.includes('#') || (startsLine(text, start) && commentsAbove(text, start) < lineStart(text, start));
}

function removeFromFlow(text: string, item: Item, before: Item | undefined, after: Item | undefined): Splice[] {
  const commaAfter = ({ end }: Item): number | null => {
    const gap = /^(?:\s|#[^\n]*\n)*,/.exec(text.slice(end));
    return gap === null ? null : end + gap[0].length - 1;
  };
  const own = commaAfter(item);
  const comma = own ?? (before === undefined ? null : commaAfter(before));
  const commas = comma === null ? [] : [deletion(comma, comma + 1)];
  if (hasOwnLines(text, item)) return [lineDeletion(text, item.start, item.end), ...commas];
  const isBeside = (from: number, to: number): boolean => /^[ ,]*$/.test(text.slice(from, to));
  if (after !== undefined && isBeside(item.end, after.start)) return [deletion(item.start, after.start)];
  if (before !== undefined && isBeside(before.end, item.start)) return [deletion(before.end, item.end)];
  return [deletion(item.start, item.end), ...commas];
}

/**
 * Removes the last item of `trail`, which leads to it from the top of the file, and each key above it that it leaves
 * empty. A key with a comment only loses its value, which also means "unset": so the comment neither goes nor comes to
 * stand over another key.
 */
export function removeItem(text: string, trail: readonly Item[]): Splice[] {
  const [item, owner] = trail.toReversed();
  if (item === undefined) return [];
  const siblings = itemsOf(text, item.parent);
  const at = siblings.findIndex(({ start }) => start === item.start);
  const [before, after] = [siblings[at - 1], siblings[at + 1]];
  const isOnOwnLines = !item.parent.flow || hasOwnLines(text, item);
  if (item.key !== null && isOnOwnLines && hasComment(text, item)) return removeValue(text, item);
  if (siblings.length === 1 && typeof owner?.key === 'string') {
    const around = text.slice(startOf(item.parent), item.start) + text.slice(item.end, owner.end);
    if (!around.includes('#')) return removeItem(text, trail.slice(0, -1));
  }
  if (item.parent.flow) return removeFromFlow(text, item, before, after);
  if (startsLine(text, item.start)) return [lineDeletion(text, item.start, item.end)];
  // It follows a dash, and the next key moves up to that dash.
  const isNextBelow = after !== undefined && /^ *\n *$/.test(text.slice(item.end, after.start));
  return isNextBelow ? [deletion(item.start, after.start)] : removeValue(text, item);
}
