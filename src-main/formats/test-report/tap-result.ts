import type { ReportedTest } from './reported-test.ts';

const RESULT = /^(not )?ok(?:$|\s+(\d+(?!\S))?\s*(?:- )?(.*))/;
// Not every runner escapes `#`, and neither `Range#skipEveryOther` nor `List #skip()` is a directive.
const DIRECTIVE = /(?<!\\)#\s+(?:skip(?:ped|ping)?|todo)\b|(?<!\S)#(?:skip(?:ped)?|todo)(?![^\s:])/i;
const TIME = /(?<!\\)# ?time=/i;
// Subtests that are named after a file carry the sandbox's own path, which differs from run to run on the host.
const SOURCE_PATH = /^\/\S*?\/work\/src\//;

/** Reads an `ok` or `not ok` line. `position` names a test that has neither a name nor a number. */
export function readTapResult(line: string, position: number): { test: ReportedTest; number: number | null } | null {
  const match = RESULT.exec(line);
  if (match === null) return null;
  const [, not, number, rest = ''] = match;
  const name = (rest.split(DIRECTIVE)[0]?.split(TIME)[0] ?? '').trim().replace(/\\([#\\])/g, '$1');
  return {
    test: {
      id: name.replace(SOURCE_PATH, '') || `test ${number ?? position}`,
      status: DIRECTIVE.test(rest) ? 'skipped' : not === undefined ? 'passed' : 'failed',
      detail: '',
      seconds: null,
    },
    number: number === undefined ? null : Number(number),
  };
}
