/** An input seen as a list, so that it can be changed and stay well formed. Its text is Latin-1, which holds any bytes. */
export interface Shape {
  /** What follows the count on the first line, if the input begins by counting its items; otherwise null. */
  afterCount: string | null;
  /** Words on one line, or whole lines. */
  separator: ' ' | '\n';
  items: string[];
}

export const NUMBER = /(?<![\d.])-?\d+(?:\.\d+)?|\d+/g;

export function parseShape(text: string): Shape {
  const lines = text.replace(/\n$/, '').split('\n');
  const [first = '', ...rest] = lines;
  const wordsOf = (line: string = ''): string[] => line.split(/[ \t]+/).filter(Boolean);
  const [, count, afterCount = ''] = /^(\d+)((?:\s.*)?)$/.exec(first) ?? [];
  if (rest.length === 1 && wordsOf(rest[0]).length === Number(count))
    return { afterCount, separator: ' ', items: wordsOf(rest[0]) };
  if (rest.length > 0 && rest.length === Number(count)) return { afterCount, separator: '\n', items: rest };
  const isOneLine = rest.length === 0 && wordsOf(first).length > 1;
  return { afterCount: null, separator: isOneLine ? ' ' : '\n', items: isOneLine ? wordsOf(first) : lines };
}

export function renderShape({ afterCount, separator, items }: Shape): string {
  return `${afterCount === null ? '' : `${items.length}${afterCount}\n`}${items.join(separator)}\n`;
}

export function numbersOf({ items }: Shape): number[] {
  return items.flatMap((item) => item.match(NUMBER) ?? []).map(Number);
}

/** `change` gets each number with its place among them all. One that it leaves keeps its spelling. */
export function mapNumbers(shape: Shape, change: (value: number, at: number) => number): Shape {
  let at = 0;
  const respell = (text: string): string => {
    const value = change(Number(text), at++);
    return value === Number(text) || !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)
      ? text
      : String(Number(value.toFixed(6)));
  };
  return { ...shape, items: shape.items.map((item) => item.replace(NUMBER, respell)) };
}
