import type { Literal } from '../reading/parse-literal.ts';

export const TEST_BEGINS = /\bdef |@\w*Test\b/;

/** A call in one of a case's tests, whose arguments are literals. */
export interface Call {
  /** What goes before the bracket, as in `new Solution().solve`. */
  callee: string;
  args: Literal[];
  /** Turns the result into all that the test asks of it, as Python's `bool` does. */
  wrapper?: string;
  /** The test allows a tolerance, which the wrapper keeps. */
  isNear?: boolean;
}

interface TestFile {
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

/** The same text with spaces inside its strings, so that nothing in a string is taken for code. */
export function withBlankStrings(text: string, strings: RegExp): string {
  return text.replace(strings, (found) => `"${' '.repeat(found.length - 2)}"`);
}

/** Of the code between an assignment and a call, other tests do not count. */
function withoutOtherTests(code: string): string {
  const parts = code.split(TEST_BEGINS);
  return `${parts[0]}\n${parts.at(-1)}`;
}

/** A variable that was used since its assignment may hold something else by now. */
export const mentions = (code: string, name: string): boolean =>
  new RegExp(`\\b${name}\\b`).test(withoutOtherTests(code));

/** An object on which another method was called is no longer like a new one. */
export function usesOtherMember(code: string, receiver: string, method: string): boolean {
  return new RegExp(`\\b${receiver.replaceAll('.', '\\.')}\\.(?!${method}\\b)`).test(withoutOtherTests(code));
}
