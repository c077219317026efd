import { parseJunit } from './junit.ts';
import type { ReportedTest } from './reported-test.ts';
import { parseTap } from './tap.ts';

// The code under test can write the report, and must not be able to use up the judge's memory with it.
const MOST = { tests: 500_000, idCharacters: 64 << 20 };

/**
 * JUnit XML or TAP, told apart by content; null when it is too large to keep. An id that is reported several times passes
 * only if it passes each time. Each repeat then counts as a test, so a run that stops before the last repeat lacks a test.
 */
export function parseReport(text: string): ReportedTest[] | null {
  const tests = isJunit(text) ? parseJunit(text) : parseTap(text, MOST.tests);
  if (tests.length > MOST.tests || tests.reduce((sum, { id }) => sum + id.length, 0) > MOST.idCharacters) return null;
  const byId = new Map<string, ReportedTest>();
  const repeats = new Map<string, number>();
  for (const test of tests) {
    const earlier = byId.get(test.id);
    if (earlier !== undefined) repeats.set(test.id, (repeats.get(test.id) ?? 1) + 1);
    if (earlier === undefined || earlier.status === 'passed' || test.status === 'failed') byId.set(test.id, test);
  }
  for (const [id, times] of repeats) {
    const test = byId.get(id);
    for (let nth = 2; test?.status === 'passed' && nth <= times; nth += 1) {
      const repeat = `${id} (repeat ${nth})`;
      if (!byId.has(repeat)) byId.set(repeat, { ...test, id: repeat });
    }
  }
  return [...byId.values()];
}

function isJunit(text: string): boolean {
  const xml = text.search(/<testsuites?[\s>]/);
  const tap = text.search(/^[ \t]{0,200}(TAP version|1\.\.\d|(not )?ok\b)/m);
  return xml !== -1 && (tap === -1 || xml < tap);
}
