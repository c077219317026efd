const COMMANDS = new Map([
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
  // Two hyphens would join into a dash.
  ['-', '-{}'],
]);

/** The widths of Computer Modern's letters in ems, rounded up. The first pattern that matches counts. */
const WIDTHS: [RegExp, number][] = [
  [/[ iljf.,:;!'`|[\]-]/, 0.34],
  [/[rstI()]/, 0.4],
  [/[\d/acegoz]/, 0.5],
  [/[mw]/, 0.84],
  [/[a-z_]/, 0.56],
  [/[A-LN-VX-Z]/, 0.79],
  [/[^MW\P{ASCII}]/u, 0.84],
];
const WIDEST_LETTER_EMS = 1.05;

function lettersOf(text: string): string[] {
  return text.match(/\P{M}\p{M}*/gu) ?? [];
}

function wordsOf(text: string): string[] {
  return text.split(/[\s\p{Cc}]+/u).filter((word) => word !== '');
}

/** An estimate in ems that errs on the wide side. */
export function widthOf(text: string): number {
  return lettersOf(wordsOf(text).join(' ')).reduce(
    (sum, letter) => sum + (WIDTHS.find(([pattern]) => pattern.test(letter))?.[1] ?? WIDEST_LETTER_EMS),
    0,
  );
}

/** Joins the parts into lines of at most `ems`. */
function fill(parts: readonly string[], joint: string, ems: number): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    const longer = `${lines.at(-1)}${joint}${part}`;
    if (lines.length > 0 && widthOf(longer) <= ems) lines[lines.length - 1] = longer;
    else lines.push(part);
  }
  return lines;
}

function breakWord(word: string, ems: number): string[] {
  return widthOf(word) <= ems ? [word] : fill(lettersOf(word), '', ems);
}

/** The lines that the text takes in a column of this width. */
export function wrap(text: string, ems: number): string[] {
  const pieces = wordsOf(text).flatMap((word) => breakWord(word, ems));
  return fill(pieces, ' ', ems);
}

function escapeWord(word: string): string {
  return word.replace(/[\\~^<>|{}$&#%_]|-(?=-)/g, (character) => COMMANDS.get(character) ?? `\\${character}`);
}

/** Text as LaTeX, in which a word that is wider than `ems` may break. */
export function typeset(text: string, ems = Infinity): string {
  const words = wordsOf(text).map((word) => breakWord(word, ems).map(escapeWord).join('\\allowbreak{}'));
  // After `\\`, LaTeX would read a leading bracket or star as an option.
  return words.join(' ').replace(/^[[*]/, '{$&}');
}
