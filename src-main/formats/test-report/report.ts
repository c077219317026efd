import type { ReportFormat } from '../../model/index.ts';
import { findJunitDocuments } from './junit-documents.ts';
import { parseJunit } from './junit.ts';
import { isRunnerFailure, type ReportedTest } from './reported-test.ts';
import { parseTap } from './tap.ts';

// The code under test can write the report, and must not be able to use up the judge's memory with it.
const MOST = { tests: 500_000, idCharacters: 64 << 20 };

const withoutMark = (text: string): string => text.replace(/^\uFEFF/, '');

/** Tells the formats apart by content. Only the organizer's own code should be asked, since any program can print `ok`. */
export function detectReportFormat(report: string): ReportFormat {
  const text = withoutMark(report);
  const { documents, outside } = findJunitDocuments(text);
  const read = (isPlanRequired: boolean): ReportedTest[] => parseTap(outside, { isPlanRequired, most: MOST.tests });
  const strict = read(true);
  const hasTap = !strict.every(isRunnerFailure);
  if (strict.length > MOST.tests || (hasTap && !strict.some(isRunnerFailure))) return 'tap';
  // XML that TAP quotes in a name, a comment or a diagnostic does not start a line.
  const isQuoted = /^(?:not )?ok \d/m.test(outside) && !/^(?:<\?xml|<testsuite)/m.test(text);
  if (documents.some((document) => document.includes('<testcase')) && !isQuoted) return 'junit';
  if (!hasTap && documents.length > 0) return 'junit';
  const hasPlans = strict.filter(isRunnerFailure).length <= read(false).filter(isRunnerFailure).length;
  return hasPlans && /^1\.\.\d/m.test(outside) ? 'tap' : 'tap-without-plan';
}

/** The entries of a report, or of several reports in a row, in order. Null when they are too large to keep. */
export function parseReport(report: string, format = detectReportFormat(report)): ReportedTest[] | null {
  const text = withoutMark(report);
  const tests =
    format === 'junit'
      ? parseJunit(text, MOST.tests)
      : parseTap(text, { isPlanRequired: format === 'tap', most: MOST.tests });
  const idCharacters = tests.reduce((sum, { id }) => sum + id.length, 0);
  return tests.length > MOST.tests || idCharacters > MOST.idCharacters ? null : tests;
}
