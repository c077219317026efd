import type { ReportedTest } from './reported-test.ts';

const RESULT = /^(not )?ok(?:$|\s+(\d+(?!\S))?\s*(?:- )?(.*))/;
const PLAN = /^1\.\.(\d+)(?:\s|$)/;
const DIRECTIVE = /(?<!\\)#\s*(skip|todo)/i;
// Subtests that are named after a file carry the sandbox's own path, which differs from run to run on the host.
const SOURCE_PATH = /^\/\S*?\/work\/src\//;

function readResult(line: string, position: number): ReportedTest | null {
  const match = RESULT.exec(line);
  if (match === null) return null;
  const [, not, number, rest = ''] = match;
  const name = (rest.split(/(?<!\\)# ?(?:skip|todo|time=)/i)[0] ?? '').trim().replace(/\\([#\\])/g, '$1');
  return {
    id: name.replace(SOURCE_PATH, '') || `test ${number ?? position}`,
    status: DIRECTIVE.test(rest) ? 'skipped' : not === undefined ? 'passed' : 'failed',
    detail: '',
    seconds: null,
  };
}

/** Stands for the tests that a plan promises and that never came, as when the program crashes half way. */
function shortfall(planned: number, tests: readonly { depth: number }[]): ReportedTest[] {
  const reported = tests.filter(({ depth }) => depth === 0).length;
  if (reported === 0 || reported >= planned) return [];
  const detail = `The plan has ${planned} tests, and ${reported} were reported.`;
  return [{ id: '(rest of the plan)', status: 'failed', detail, seconds: null }];
}

/** Subtests come before their parent and are indented; their id is `parent > child`. Stops once it has over `most`. */
export function parseTap(text: string, most: number): ReportedTest[] {
  const tests: (ReportedTest & { depth: number })[] = [];
  let yamlDepth: number | null = null;
  let planned = 0;
  for (const whole of text.split('\n')) {
    const line = whole.slice(0, 2000).trim();
    const depth = whole.length - whole.trimStart().length;
    const last = tests.at(-1);
    if (yamlDepth !== null && line !== '' && depth < yamlDepth) yamlDepth = null;
    if (yamlDepth !== null) {
      if (line === '...' && depth === yamlDepth) yamlDepth = null;
      else if (last?.status === 'failed') last.detail += `${whole.slice(yamlDepth)}\n`;
    } else if (line === '---' && last !== undefined && depth > last.depth) yamlDepth = depth;
    else if (line.startsWith('Bail out!')) break;
    else if (depth === 0 && PLAN.test(line)) planned += Number(PLAN.exec(line)?.[1]);
    else {
      const result = depth > 80 ? null : readResult(line, tests.length + 1);
      if (result === null) continue;
      for (
        let at = tests.length - 1, child = tests[at];
        child !== undefined && child.depth > depth;
        child = tests[--at]
      ) {
        child.id = `${result.id} > ${child.id}`;
      }
      if (tests.push({ ...result, depth }) > most) break;
    }
  }
  return [...tests.map(({ depth, ...test }) => test), ...shortfall(planned, tests)];
}
