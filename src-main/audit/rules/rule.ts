import type { AuditRuleId, Finding, Source } from '../../model/index.ts';
import type { Target } from '../view/architectures.ts';
import type { FileView, Line, Row } from '../view/types.ts';

export interface Hit {
  rule: AuditRuleId;
  /** Null for the file as a whole. */
  row: Row | null;
  message: string;
  /** Where this instance is more or less certain than is usual for its rule. */
  severity?: Finding['severity'];
}

export interface Scene {
  arch: Target;
  /** Every file that the patch changes, so that a rule can tell a move from a removal. */
  files: readonly FileView[];
  /** The tree before the patch; null if only the hunks are known. */
  source: Source | null;
}

export type Rule = (file: FileView, scene: Scene) => Hit[];

/** Only the first few findings of a rule in a file are shown. */
export const ENOUGH_LINES = 1000;

export function excerpt(text: string): string {
  const trimmed = text.trim();
  return `\`${trimmed.length > 80 ? `${trimmed.slice(0, 79)}…` : trimmed}\``;
}

/** A line that was guarded away is pinned to its new condition. */
export function hit(rule: AuditRuleId, line: Line, sentence: string): Hit {
  const row = line.row.sign === ' ' || line.fate !== undefined ? (line.guard ?? line.row) : line.row;
  return { rule, row, message: `${sentence}: ${excerpt(line.code)}` };
}

/** Gained lines that match, unless a lost line had the same match: editing a line does not make all of it new. */
export function introduced(
  file: FileView,
  pattern: RegExp,
  keep: (line: Line, match: string) => boolean = () => true,
): Line[] {
  const every = new RegExp(pattern, `${pattern.flags}g`);
  const matchesOf = (line: Line): string[] => (line.code.match(every) ?? []).filter((match) => keep(line, match));
  const gained = file.gained.filter((line) => pattern.test(line.code));
  if (gained.length === 0) return [];
  const earlier = new Map<string, number>();
  for (const match of file.lost.flatMap(matchesOf)) earlier.set(match, (earlier.get(match) ?? 0) + 1);
  return gained
    .filter((line) => {
      const fresh = matchesOf(line).filter((match) => {
        const left = earlier.get(match) ?? 0;
        earlier.set(match, left - 1);
        return left <= 0;
      });
      return fresh.length > 0;
    })
    .slice(0, ENOUGH_LINES);
}

/** The lines of code just before and after one, within its hunk. */
export function around(file: FileView, line: Line, before: number, after: number): Line[] {
  const side = line.side === 'old' ? file.before : file.after;
  return side
    .slice(Math.max(0, line.index - before), line.index + after + 1)
    .filter(({ passage }) => passage === line.passage);
}

export function following(file: FileView, line: Line, count: number): Line[] {
  return around(file, line, 0, count).slice(1);
}

/** Whether a lost line is still there, behind a comment sign of any language. */
export function commentedOut(file: FileView): (line: Line) => boolean {
  const plain = (text: string): string => text.replace(/%+|\s+|\\$/g, '');
  const comments = new Set(
    file.passages
      .flatMap(({ rows }) => rows)
      .filter(({ sign }) => sign === '+')
      .flatMap(({ text }) => /^\s*(?:#+|\/\/+|--|;+|!|%dnl|dnl|\/\*|\(\*)(.*?)(?:\*[/)])?$/s.exec(text)?.[1] ?? [])
      .map(plain),
  );
  return ({ row }) => row.sign === '-' && comments.has(plain(row.text));
}

/** Works something out once for a patch, however many of its files ask. */
export function perPatch<Value>(compute: (files: readonly FileView[]) => Value): (files: readonly FileView[]) => Value {
  const known = new WeakMap<readonly FileView[], Value>();
  return (files) => {
    const value = known.get(files) ?? compute(files);
    known.set(files, value);
    return value;
  };
}

export function anyOf(patterns: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}
