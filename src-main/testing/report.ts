import { parseJunit } from './junit.ts';
import type { ReportedTest } from './reported-test.ts';
import { parseTap } from './tap.ts';

/** JUnit XML or TAP, told apart by content. An id that is reported twice passes only if it passes both times. */
export function parseReport(text: string): ReportedTest[] {
  const byId = new Map<string, ReportedTest>();
  for (const test of isJunit(text) ? parseJunit(text) : parseTap(text)) {
    const earlier = byId.get(test.id);
    if (earlier === undefined || earlier.status === 'passed' || test.status === 'failed') byId.set(test.id, test);
  }
  return [...byId.values()];
}

function isJunit(text: string): boolean {
  const xml = text.search(/<testsuites?[\s>]/);
  const tap = text.search(/^[ \t]{0,200}(TAP version|1\.\.\d|(not )?ok\b)/m);
  return xml !== -1 && (tap === -1 || xml < tap);
}
