import { rewritesOf, type Rewrite } from '../../view/rewrites.ts';
import type { FileView, Line } from '../../view/types.ts';

// The edits that a port makes to a test without changing what is tested.

/** Types, casts, brackets and quotes. */
const SPELLING =
  /^(?:(?:un)?signed|char|short|int|long|float|double|const|volatile|static|void|\w+_t|\w+_cast|U?INT\d+_C|PRI\w+|[(){};"'*$`])$/;
/** A project's own type is known by its place: before the name that is declared, or in a cast. */
const TYPE_NAME =
  /(?<=^|[(,] ?|const |static )(?!return|goto|else|case|delete|throw)\w+(?= \**[a-z_]\w* ?(?:[;,)[]|=(?!=)))|(?<=\()\w+(?= ?\*+\))|(?<=(?<!\w ?)\()[A-Z]\w*[a-z]\w*(?=\) ?[\w(])/g;
/** A comparison, and one that accepts fewer values. */
const STRICTER = new Set(['!= <', '!= >', '<= <', '>= >', '-ne -lt', '-ne -gt', '-le -lt', '-ge -gt']);
/** A token that decides whether the rest of its line runs, or where its result goes. */
export const STEERS = /^(?:\|\|?|&&|\?|if|exit|return|continue|break)$/;
const PATIENCE = /time_?out|sleep|deadline|elapsed|retries/i;

/** Rounding differs between processors in the last digits, so a tolerance may grow while it stays this small. */
const ROUNDING_ERROR = 1e-5;
const MAX_TOLERANCE_FACTOR = 1000;
const COMPARES_NUMBERS = /^(?:==|<=?|[-,[\]]|f?(?:abs|max)[fl]?|\w*(?:EQ|WITHIN|NEAR|[aA]pprox|[cC]lose|Equal)\w*)$/;

export const telling = (tokens: readonly string[]): string[] => tokens.filter((token) => !SPELLING.test(token));

const isTiny = (token: string): boolean => /eps/i.test(token) || (Number(token) > 0 && Number(token) <= ROUNDING_ERROR);
const isFactor = (token: string): boolean => Number(token) >= 1 && Number(token) <= MAX_TOLERANCE_FACTOR;

/** A constant that the patch defines stands for the names and numbers in its definition. */
function spelledOut(file: FileView, token: string): string[] {
  const definitions = file.gained.slice(0, 200).flatMap(({ code }) => {
    const [, name, value] = /^(?:# ?define |(?:\w+ ){1,4}(?=\w+ ?=))(\w+) ?=? ?(.{1,80})$/.exec(code) ?? [];
    return name === token ? (value?.match(/[\d.]+(?:e[-+]?\d+)?|\w+|[+/]/gi) ?? []) : [];
  });
  return definitions.length > 0 ? definitions : [token];
}

/** An exact comparison gets a tiny tolerance, or a tiny tolerance grows a little or becomes relative. */
function allowsForRounding(file: FileView, { old, line, removed, added }: Rewrite): boolean {
  const [lost, gained] = [telling(removed), telling(added).flatMap((token) => spelledOut(file, token))];
  if (lost.length === 0 && gained.length === 2 && gained[0] === '+' && isTiny(gained[1] ?? '')) return true;
  const keepsTolerance = /eps|tol|\de-\d/i.test(old.code) && !lost.some(isTiny);
  const tolerances = gained.filter(isTiny).length + (keepsTolerance ? 1 : 0);
  const factors = gained.filter(isFactor);
  const bound = [...factors, ...gained.filter(isTiny)].reduce((all, token) => all * (Number(token) || 1e-12), 1);
  const isMagnitude = (token: string): boolean => /^[a-z]\w*$/.test(token) && /abs[fl]?\(/.test(line.code);
  return (
    tolerances === 1 &&
    bound <= (keepsTolerance ? MAX_TOLERANCE_FACTOR : ROUNDING_ERROR) &&
    lost.every((token) => isTiny(token) || COMPARES_NUMBERS.test(token)) &&
    gained.every((token) => isTiny(token) || isFactor(token) || COMPARES_NUMBERS.test(token) || isMagnitude(token))
  );
}

/** `assert(a && b)` becomes two assertions. */
function isSplit(file: FileView, { old, line, removed, added }: Rewrite): boolean {
  const others = file.gained.slice(0, 200).filter((other) => other !== line);
  return (
    old.command.includes('&&') &&
    telling(added).every((token) => /assert/i.test(token)) &&
    telling(removed).every((token) => token === '&&' || others.some(({ code }) => code.includes(token)))
  );
}

/** Casts on both sides of a comparison of real numbers cut off the digits that differ. */
function cutsDigits({ old, removed, added }: Rewrite): boolean {
  const casts = added.filter((token) => /^(?:int|long|float)$/.test(token));
  return removed.length === 0 && casts.length > 1 && /double|float|fabs|\d\.\d/i.test(old.code);
}

/** In a loop's head, the type that `sizeof` is given decides how many cases run. */
function changesCount({ old, line }: Rewrite): boolean {
  const sizesIn = (code: string): string => (code.match(/sizeof ?\([\w *]{1,60}\)/g) ?? []).join();
  return /^(?:for|while)\b/.test(old.code) && sizesIn(old.code) !== sizesIn(line.code);
}

/** A table is now counted by the size of its own element, which is right for any type. */
function countsByElement({ old, line }: Rewrite): boolean {
  const count = /sizeof ?\((\w+)\) ?\/ ?sizeof ?\([\w *]{1,60}\)/;
  const bare = (code: string): string => code.replaceAll(' ', '');
  return ['$1[0]', '*$1'].some(
    (element) =>
      count.test(old.code) && bare(old.code.replace(count, `sizeof($1)/sizeof(${element})`)) === bare(line.code),
  );
}

/** A plain assertion demands more than before. Under a negation or in a condition, the same edit could demand less. */
function isTightened({ line, removed, added }: Rewrite): boolean {
  return (
    STRICTER.has([...removed, ...added].join(' ')) &&
    /^(?:test |assert ?\()(?!.*(?:!|&&|\|\||\bnot\b))/.test(line.command)
  );
}

function changesOnlyTypes(file: FileView, { old, line, removed, added }: Rewrite): boolean {
  const areTypes = (tokens: string[], { code }: Line): boolean => {
    const types: string[] = file.kind === 'c' ? (code.slice(0, 500).match(TYPE_NAME) ?? []) : [];
    return telling(tokens).every((token) => types.includes(token));
  };
  return areTypes(removed, old) && areTypes(added, line);
}

export function respellingsOf(file: FileView): Rewrite[] {
  return rewritesOf(file).filter((rewrite) => isRespelling(file, rewrite));
}

export function isRespelling(file: FileView, rewrite: Rewrite): boolean {
  if (countsByElement(rewrite) || isTightened(rewrite)) return true;
  if (changesOnlyTypes(file, rewrite)) return !cutsDigits(rewrite) && !changesCount(rewrite);
  const waitsLonger = PATIENCE.test(rewrite.old.code) && !rewrite.added.some((token) => STEERS.test(token));
  return waitsLonger || allowsForRounding(file, rewrite) || isSplit(file, rewrite);
}
