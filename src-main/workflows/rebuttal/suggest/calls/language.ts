import type { Literal } from '../reading/parse-literal.ts';

/** A call in one of a case's tests, whose arguments are literals. */
export interface Call {
  /** What goes before the bracket, as in `new Solution().solve`. */
  callee: string;
  args: Literal[];
}

export interface TestFile {
  name: string;
  text: string;
}

/** What the search needs to know of a language. `tests` are the texts of the files whose calls were taken. */
export interface Language {
  extension: string;
  /** The names of the functions that a source file defines. */
  definedIn(source: string): string[];
  /** The calls of those functions whose results a test compares, and from which it expects no exception. */
  callsIn(test: string, defined: ReadonlySet<string>): Call[];
  writer(tests: readonly string[], sourcePaths: readonly string[]): Writer;
}

export interface Writer {
  /** One call that does not compile would spoil a whole probe. */
  canWrite(call: string): boolean;
  /** A test that makes the calls, and fails with their answers as its message. See `readAnswers`. */
  probe(calls: readonly string[]): TestFile;
  /** `id` is a word that sets the file's name apart. */
  test(id: string, call: string, answer: string): TestFile;
}

/** Fills the `{{name}}` places in one pass, so that no value is searched for places. */
export function fill(template: string, values: Record<string, string>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (place, name: string) => values[name] ?? place);
}

/** The last match that begins before `end`. */
export function lastBefore(text: string, end: number, pattern: RegExp): RegExpExecArray | undefined {
  return [...text.slice(0, end).matchAll(pattern)].at(-1);
}

/** What stands before a call whose result is compared as it is. In `sorted(f(1))` other results would be right too. */
export function isCompared(before: string): boolean {
  const enclosing = /([\w.]*)\((?:[^()]|\([^()]*\))*$/.exec(before.slice(-400))?.[1];
  return (
    enclosing === undefined ||
    /(^|\.)assert(Equals?|ArrayEquals|True|False|(List|Tuple|Dict|Almost)Equal)$/.test(enclosing)
  );
}
