import { XMLParser } from 'fast-xml-parser';
import type { ReportedTest } from './reported-test.ts';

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

function readTestCase(element: Element, suite: string): ReportedTest {
  const failures = childrenOf(element, 'failure', 'error');
  const skipped =
    childrenOf(element, 'skipped').length > 0 || /^(notrun|skipped|disabled)$/.test(textOf(element, '@status'));
  const seconds = parseFloat(textOf(element, '@time'));
  const [group, name] = [textOf(element, '@classname') || suite, textOf(element, '@name')];
  return {
    // Unlike `join`, this does not copy a suite's name for each of its tests.
    id: group && name ? `${group}::${name}` : group || name,
    status: failures.length > 0 ? 'failed' : skipped ? 'skipped' : 'passed',
    detail: failures.map((failure) => textOf(failure, '#text').trim() || textOf(failure, '@message')).join('\n'),
    seconds: Number.isFinite(seconds) ? seconds : null,
  };
}

function readSuite(element: Element): ReportedTest[] {
  const name = textOf(element, '@name');
  return [
    ...childrenOf(element, 'testcase').map((testCase) => readTestCase(testCase, name)),
    ...childrenOf(element, 'testsuites', 'testsuite').flatMap(readSuite),
  ];
}

/** Takes one document or several in a row, with other output around them. A cut document reports no test. */
export function parseJunit(text: string): ReportedTest[] {
  const start = text.search(/<testsuites?[\s>]/);
  const end = text.indexOf('>', text.lastIndexOf('</testsuite'));
  if (start === -1 || !text.includes('</testsuite')) return [];
  try {
    return readSuite(parser.parse(text.slice(start, end + 1)) as Element);
  } catch {
    return [];
  }
}
