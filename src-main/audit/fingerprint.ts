import { compareText, hashValue, type Hash } from '../lib/index.ts';
import type { FileChange } from '../model/index.ts';
import { stripComments } from './view/comments.ts';
import { linesOf } from './view/diffs.ts';
import { isProgram, kindOf, type FileKind } from './view/file-kind.ts';

/** Small, and plain JSON, so that it can be cached by the change's hash. */
export interface Fingerprint {
  /** Equal for patches that differ only in white space, comments, changelogs and the names of variables. */
  shape: Hash;
  /** The smallest hashes of the runs of tokens that the patch adds or removes, ascending. */
  runs: number[];
}

export const SAMPLED_RUNS = 128;
const RUN_TOKENS = 4;
/** Unchanged lines that are read on each side of a file's changes. */
const MARGIN_LINES = 500;

const TOKEN = /"(?:[^"\\\n]|\\.){0,200}"|[\p{L}\p{N}_]+|\S/gu;
const KEYWORDS = new Set(
  (
    'if else elif for while do switch case default break continue return goto try except catch finally raise throw ' +
    'and or not in is def class lambda import from as with yield pass None True False true false null NULL const let var ' +
    'void char short int long float double signed unsigned bool static struct enum sizeof include define ifdef ifndef endif'
  ).split(' '),
);

interface Token {
  text: string;
  renamable: boolean;
}

function tokensOf(lines: string[], kind: FileKind, path: string): Token[] {
  const texts = stripComments(lines, kind, path, true).join('\n').match(TOKEN) ?? [];
  const defined = new Set(
    texts.filter((_text, at) => /^(def|function|func|fn|void|int|long|double|bool)$/.test(texts[at - 1] ?? '')),
  );
  return texts.map((text, at) => {
    // Libraries give the names of members, types, macros and called functions, so those cannot be changed at will.
    const given =
      KEYWORDS.has(text) ||
      texts[at - 1] === '.' ||
      /_t$|^__/.test(text) ||
      (texts[at + 1] === '(' && !defined.has(text));
    return { text, renamable: isProgram(kind) && /^[\p{L}_]/u.test(text) && !given };
  });
}

function numberNames(tokens: readonly Token[]): (string | number)[] {
  const numbers = new Map<string, number>();
  return tokens.map(({ text, renamable }) => {
    if (!renamable) return text;
    if (!numbers.has(text)) numbers.set(text, numbers.size);
    return numbers.get(text) ?? 0;
  });
}

/** FNV-1a. */
function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

function changedRuns(before: readonly Token[], after: readonly Token[]): number[] {
  const balance = new Map<string, number>();
  for (const [tokens, step] of [
    [before, -1],
    [after, 1],
  ] as const) {
    const texts = tokens.map(({ text, renamable }) => (renamable ? '' : text));
    texts.forEach((_text, at) => {
      const run = texts.slice(at, at + RUN_TOKENS).join(' ');
      balance.set(run, (balance.get(run) ?? 0) + step);
    });
  }
  return [...balance].filter(([, count]) => count !== 0).map(([run, count]) => hashText(`${count > 0}${run}`));
}

function nearChanges(before: string[], after: string[]): [string[], string[]] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  // Cut at multiples of the margin, so that adding a comment nearby does not move the cut.
  const cut = (lines: number): number => Math.max(0, Math.floor(lines / MARGIN_LINES) - 1) * MARGIN_LINES;
  return [before.slice(cut(head), before.length - cut(tail)), after.slice(cut(head), after.length - cut(tail))];
}

export function fingerprintChanges(changes: readonly FileChange[]): Fingerprint {
  const files = [...changes]
    .sort((a, b) => compareText(a.path, b.path))
    .flatMap(({ path, before, after }) => {
      const [oldLines, newLines] = nearChanges(linesOf(before), linesOf(after));
      const kind = kindOf(path, '');
      if (kind === 'prose') return [];
      const [old, now] = [tokensOf(oldLines, kind, path), tokensOf(newLines, kind, path)];
      const shape = hashValue(numberNames(now));
      return shape === hashValue(numberNames(old))
        ? []
        : [{ name: before === null ? '' : path, shape, runs: changedRuns(old, now) }];
    });
  return {
    shape: hashValue(files.map(({ name, shape }) => [name, shape])),
    runs: [...new Set(files.flatMap(({ runs }) => runs))].sort((a, b) => a - b).slice(0, SAMPLED_RUNS),
  };
}
