import { XMLParser } from 'fast-xml-parser';
import { findJunitDocuments } from './junit-documents.ts';
import { runnerFailure, type ReportedTest } from './reported-test.ts';

type Element = Record<string, unknown>;

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  parseTagValue: false,
  alwaysCreateTextNode: true,
  trimValues: false,
  // Entities are decoded below: the report is untrusted, and a long report must not run into an expansion limit.
  processEntities: false,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

// Not the `entities` package: it reads each half of `&#55357;&#56832;` as U+FFFD, so different test ids would merge.
const ENTITIES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));

function textOf(element: Element, key: string): string {
  const value = element[key];
  if (typeof value !== 'string') return '';
  return value.replace(
    /&(?:#x([0-9a-f]{1,5})|#(\d{1,6})|([a-z]{2,4}));/gi,
    (whole, hex?: string, decimal?: string, name?: string) =>
      name === undefined
        ? String.fromCodePoint(hex === undefined ? Number(decimal) : parseInt(hex, 16))
        : (ENTITIES.get(name) ?? whole),
  );
}

function childrenOf(element: Element, ...names: string[]): Element[] {
  return names.flatMap((name) => element[name] ?? []).filter((child): child is Element => typeof child === 'object');
}

const detailOf = (failure: Element): string => textOf(failure, '#text').trim() || textOf(failure, '@message');

function statusOf(element: Element): ReportedTest['status'] {
  const [status, skips] = [textOf(element, '@status'), childrenOf(element, 'skipped')];
  // `node --test` also lists the failure of a test that is marked as still to do.
  if (skips.some((skip) => textOf(skip, '@type') === 'todo')) return 'skipped';
  if (childrenOf(element, 'failure', 'error').length > 0 || /^(fail(ed|ure)?|error)$/i.test(status)) return 'failed';
  return skips.length > 0 || /^(notrun|skipped|disabled)$/i.test(status) ? 'skipped' : 'passed';
}

function readTestCase(element: Element, suite: string): ReportedTest {
  const seconds = parseFloat(textOf(element, '@time'));
  const [group, name] = [textOf(element, '@classname') || suite, textOf(element, '@name')];
  return {
    // Unlike `join`, this does not copy a suite's name for each of its tests.
    id: group && name ? `${group}::${name}` : group || name,
    status: statusOf(element),
    detail: childrenOf(element, 'failure', 'error').map(detailOf).join('\n'),
    seconds: Number.isFinite(seconds) ? seconds : null,
  };
}

/**
 * Gradle lists a failed try as a failure. pytest-rerunfailures lists it as if it had passed, and leaves it out of the
 * suite's `tests` count. With no count, only a neighbour of the same name can be such a try.
 */
function markRetries(tests: ReportedTest[], names: readonly string[], counted: number): void {
  const lastAt = new Map(names.map((name, at) => [name, at]));
  tests.forEach((test, at) => {
    if (lastAt.get(names[at] ?? '') === at) return;
    const isUncounted = Number.isNaN(counted) ? names[at + 1] === names[at] : counted < tests.length;
    if (test.status === 'failed' || (test.status === 'passed' && isUncounted)) test.mayBeRetried = true;
  });
}

// Surefire keeps a test's other tries in the last four, and may count them.
const FAILURE_ELEMENTS = ['failure', 'error', 'flakyFailure', 'flakyError', 'rerunFailure', 'rerunError'];
const MOST_UNLISTED = 100;
// When a test fails and its subtests pass, `node --test` shows that only in its closing comments.
const NODE_COUNT = /<!-- fail (\d+) -->(?:\s*<!-- \w+ [\d.]+ -->)*\s*<\/testsuites>$/;
const NODE_COUNT_CHARACTERS = 500;

function addUnlisted(into: ReportedTest[], counted: number, listed: number): void {
  for (let nth = 0; nth < Math.min(counted - listed, MOST_UNLISTED); nth += 1)
    into.push(runnerFailure('counts', `The report counts ${counted} failures and lists ${listed}.`));
}

/** Adds a suite's tests to `into`, and returns how many failures the suite holds. */
function readSuite(element: Element, into: ReportedTest[], most: number, isSuite: boolean = false): number {
  if (into.length > most) return 0;
  const name = textOf(element, '@name');
  const count = (key: string): number => parseInt(textOf(element, key), 10);
  const cases = childrenOf(element, 'testcase');
  const tests = cases.map((testCase) => readTestCase(testCase, name));
  const names = cases.map((testCase) => `${textOf(testCase, '@classname')}::${textOf(testCase, '@name')}`);
  // `node --test` lists tests directly in `<testsuites>`, with no count, and none of them is a try.
  if (isSuite) markRetries(tests, names, count('@tests'));
  const errors = childrenOf(element, 'failure', 'error').map((error) => runnerFailure('suiteError', detailOf(error)));
  for (const test of [...tests, ...errors]) into.push(test);

  let listed = errors.length;
  for (const [at, testCase] of cases.entries())
    listed += Math.max(childrenOf(testCase, ...FAILURE_ELEMENTS).length, Number(tests[at]?.status === 'failed'));
  for (const tag of ['testsuites', 'testsuite'])
    for (const suite of childrenOf(element, tag)) listed += readSuite(suite, into, most, tag === 'testsuite');
  const counted = (count('@failures') || 0) + (count('@errors') || 0);
  addUnlisted(into, counted, listed);
  return Math.max(listed, counted);
}

/** Takes one document or several, with other output around them. Stops once it has over `most` tests. */
export function parseJunit(text: string, most: number): ReportedTest[] {
  const { documents, isCut } = findJunitDocuments(text);
  const tests = isCut ? [runnerFailure('cut', 'The XML ends before its last closing tag.')] : [];
  for (const document of documents) {
    try {
      const from = tests.length;
      readSuite(parser.parse(document) as Element, tests, most);
      const counted = Number(NODE_COUNT.exec(document.slice(-NODE_COUNT_CHARACTERS))?.[1] ?? 0);
      addUnlisted(tests, counted, tests.slice(from).filter(({ status }) => status === 'failed').length);
    } catch {
      if (document.includes('<testcase')) tests.push(runnerFailure('cut', 'The XML cannot be read.'));
    }
  }
  return tests;
}
