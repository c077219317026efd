import type { FileView, Line, Row } from './types.ts';

const MAX_LINES = 200;
const MAX_SHIFT_LINES = 10;
const MAX_CHARACTERS = 500;

/** A line that the patch edits, with the tokens that it loses and gains. */
export interface Rewrite {
  old: Line;
  line: Line;
  removed: string[];
  added: string[];
}

const TOKEN = /0x[\da-f]+|\d+\.?\d*(?:e[-+]?\d+)?[ulf]*(?!\w)|(?<= )--?[a-z][\w-]*|\w+|[=!<>]=|&&|\|\||\S/gi;

const LIMITS: Record<string, string> = {
  INT_MIN: '-2147483648',
  INT_MAX: '2147483647',
  UINT_MAX: '4294967295',
  SCHAR_MIN: '-128',
  SCHAR_MAX: '127',
  UCHAR_MAX: '255',
};

/**
 * Without what changes no value: a limit's name, a unit, a format's width, an assertion's message, a shell's tracing,
 * a diff's layout, where a clock's seconds count from, and the tools that pick a field.
 */
function plainly(code: string): string {
  return code
    .replace(/\b([A-Z]+?)(?:32)?(_M(?:IN|AX))\b/g, (name, type: string, end: string) => LIMITS[type + end] ?? name)
    .replace(/\b(\d+)k\b/g, (_all, count: string) => String(Number(count) * 1024))
    .replace(/_(?:MESSAGE|MSG)(\(.*), ?"[^"]*"\)/, '$1)')
    .replace(
      /\b((?:ba)?sh|set) -(\w+)/,
      (_all, shell: string, flags: string) => `${shell} -${flags.replace(/[xv]/g, '')}`,
    )
    .replace(/\bdiff(?: -[ucq]| -[UC] ?\d+)+(?= )/, 'diff')
    .replace(/ ?\| ?tr -d (["']) \1/, '')
    .replace(/%(?:ll?|[Lzjt])(?=[dufxeg])/g, '%')
    .replace(/\bdate \+%[sS]\b/, 'date +%s')
    .replace(/\bawk '\{ ?print \$(\d+) ?\}'/, "cut -d' ' -f$1")
    .replace(/\bcut -d ?["'] ["'] -f ?/, "cut -d' ' -f");
}

function tokensOf({ code }: Line): string[] {
  // `5`, `5U` and `5.0` are one value.
  return (plainly(code.slice(0, MAX_CHARACTERS)).match(TOKEN) ?? []).map((token) => {
    const value = /^\d/.test(token) ? Number(/^0x/i.test(token) ? token : token.replace(/[ulf]+$/i, '')) : NaN;
    return Number.isNaN(value) ? token : String(value);
  });
}

function without(tokens: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const token of others) counts.set(token, (counts.get(token) ?? 0) + 1);
  return tokens.filter((token) => {
    const left = counts.get(token) ?? 0;
    counts.set(token, left - 1);
    return left <= 0;
  });
}

/** For each changed row: the run of changed rows that it is in, and its place among the run's rows of the same sign. */
function placesOf({ passages }: FileView): Map<Row, { run: number; at: number }> {
  const places = new Map<Row, { run: number; at: number }>();
  let run = 0;
  for (const { rows } of passages) {
    let counts = { '+': 0, '-': 0 };
    run++;
    for (const row of rows) {
      if (row.sign === ' ') [run, counts] = [run + 1, { '+': 0, '-': 0 }];
      else places.set(row, { run, at: counts[row.sign]++ });
    }
  }
  return places;
}

/** Pairs each removed line with the most similar line that was added in its place. */
export function rewritesOf(file: FileView): Rewrite[] {
  if (file.lost.length === 0 || file.gained.length === 0) return [];
  const places = placesOf(file);
  const describe = (lines: Line[]): { line: Line; tokens: string[]; run: number; at: number }[] =>
    lines.slice(0, MAX_LINES).flatMap((line) => {
      const place = places.get(line.row);
      return place === undefined ? [] : [{ line, tokens: tokensOf(line), ...place }];
    });
  const candidates = describe(file.gained);
  const distance = ({ removed, added }: Rewrite): number => removed.length + added.length;
  return describe(file.lost).flatMap((old) =>
    candidates
      .filter(({ run, at }) => run === old.run && Math.abs(at - old.at) <= MAX_SHIFT_LINES)
      .map(({ line, tokens }) => ({
        old: old.line,
        line,
        removed: without(old.tokens, tokens),
        added: without(tokens, old.tokens),
      }))
      .filter(({ removed }) => removed.length < old.tokens.length * 0.7)
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, 1),
  );
}
