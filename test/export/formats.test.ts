import { parse as parseCsv } from 'csv-parse/sync';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { marked } from 'marked';
import { afterEach, expect, test, vi } from 'vitest';
import { layOut } from '../../src-main/export/latex/layout.ts';
import { EXPORT_FORMATS, exportRanking, type ExportFormat } from '../../src-main/export/export-ranking.ts';
import { readZip } from '../../src-main/lib/archives/read-zip.ts';
import { hashValue } from '../../src-main/lib/hash.ts';
import { chainEntry } from '../../src-main/model/journal/chain.ts';
import { reportSnapshot } from '../../src-main/scoring/report/report.ts';
import { crowdedSnapshot } from './crowded.ts';
import { findingOf, patchOf, snapshotOf, type Play } from '../support/competitions/snapshots.ts';

const NAMES = [
  '=1+1',
  '<script>alert(1)</script> &amp;',
  'a|b *c* [d](e) `f` \\ www.example.org',
  '50%_$x^2 #{~} "q",;',
  '007',
];
const FAULT = 'Provisional: 1 result ended in an organizer fault.';

function competition(scoring = 'patch-quality') {
  const plays = NAMES.map((_, at): Play[] => [0, 1, 2, 3].map((index) => (index < at ? 'refused' : 'passes')));
  plays[0]![3] = 'organizer-fault';
  return snapshotOf({ scoring }, Object.fromEntries(NAMES.map((name, at) => [name, plays[at]!])));
}

const bytesOf = async (format: ExportFormat, snapshot = competition()) =>
  (await exportRanking(snapshot, { format, scope: 'public', anonymous: false }, { read: (blob) => Buffer.from(blob) }))
    .bytes;
const textOf = async (format: ExportFormat, snapshot = competition()) => (await bytesOf(format, snapshot)).toString();
const readXml = (text: string) =>
  new XMLParser({ ignoreAttributes: false, parseTagValue: false, htmlEntities: true }).parse(text);

/** The second cell of each row of the first table. One that holds an element is read as an object. */
function teamsInHtml(html: string) {
  const { table } = readXml(html.slice(html.indexOf('<table'), html.indexOf('</table>') + '</table>'.length));
  return table.tbody.tr.map(({ td: [, cell] }) =>
    typeof cell === 'object' && Object.keys(cell).length === 2 ? cell['#text'] : cell,
  );
}

afterEach(() => void vi.useRealTimers());

test('csv keeps formulas as text and negative scores as numbers', async () => {
  const records = parseCsv<Record<string, string>>(await textOf('csv'), { columns: true });
  expect(records.map(({ team }) => team)).toEqual(["'=1+1", ...NAMES.slice(1)]);
  expect(records.map(({ score }) => score)).toEqual(['12', '8', '0', '-8', '-16']);
  expect(records[0]).toMatchObject({ provisional: 'true', tokens: '', notices: expect.stringContaining(FAULT) });
});

test('json is the ranking, and follows a rejudge that changes the leader', async () => {
  const snapshot = competition();
  expect(JSON.parse(await textOf('json', snapshot))).toEqual(reportSnapshot(snapshot));
  snapshot.results[0]!.facts = snapshot.results.at(-1)!.facts;
  expect(JSON.parse(await textOf('json', snapshot)).tracks[0].rows[0]).toMatchObject({ team: NAMES[1], score: 8 });
});

test('html holds names as text and loads nothing', async () => {
  const html = await textOf('html');
  expect(teamsInHtml(html)).toEqual(NAMES);
  expect(html).toContain(FAULT);
  expect(html).not.toMatch(/<script|\b(src|href)=|url\(|NaN/);
});

test('markdown renders names as text', async () => {
  const html = await marked.parse(await textOf('markdown'));
  expect(teamsInHtml(html)).toEqual(NAMES);
  expect(html).toContain(FAULT);
});

test('latex leaves no special character active in a name', async () => {
  const latex = await textOf('latex');
  const cells = latex
    .split('\\hline')[2]!
    .trim()
    .split('\n')
    .map((line) => line.split(/(?<!\\)&/)[1]!.trim());
  const symbols = { backslash: '\\', asciitilde: '~', asciicircum: '^', less: '<', greater: '>', bar: '|' };
  const typeset = (cell: string) =>
    cell
      .replaceAll('\\allowbreak{}', '')
      .replace(
        /\\text(\w+)\{\}|\\([{}$&#%_])|[\\{}$&#%_^~<>|]/g,
        (_, name, escaped) => symbols[name] ?? escaped ?? 'ACTIVE',
      );
  expect(cells.map(typeset)).toEqual(NAMES);
  expect(latex).toContain(FAULT);
});

test('xlsx holds names as strings and scores as numbers', async () => {
  const parts = new Map((await readZip(await bytesOf('xlsx'))).map(({ name, bytes }) => [name, bytes.toString()]));
  const strings = readXml(parts.get('xl/sharedStrings.xml')!).sst.si.map(({ t }) => t['#text'] ?? t);
  const sheet = parts.get('xl/worksheets/sheet1.xml')!;
  const rows = readXml(sheet).worksheet.sheetData.row.slice(1);
  const column = (letter: string) =>
    rows
      .map(({ c }) => c.find((cell) => cell['@_r'].startsWith(letter)))
      .map((cell) => (cell['@_t'] === 's' ? strings[cell.v] : Number(cell.v)));
  expect(column('C')).toEqual(NAMES);
  expect(column('E')).toEqual([12, 8, 0, -8, -16]);
  expect(sheet).not.toContain('<f>');
  expect(strings.join()).toContain(FAULT);
});

test('build-bench has exactly its fields, and only for a build track', async () => {
  const { entries, ...head } = JSON.parse(await textOf('build-bench', competition('build-success-rate')));
  expect(head).toEqual({
    schema_version: '0.1',
    metric: 'build_success_rate',
    case_set_version: expect.any(String),
    protocol_version: expect.any(String),
  });
  expect(entries[1]).toEqual({
    rank: 2,
    team_name: NAMES[1],
    members: [],
    score: 0.75,
    successful_cases: 3,
    total_cases: 4,
  });
  await expect(textOf('build-bench')).rejects.toThrow('needs a build-success-rate track');
});

test.each(EXPORT_FORMATS)('%s is the same at another time and from another order', async (format) => {
  const snapshot = competition('build-success-rate');
  const before = await bytesOf(format, snapshot);
  vi.setSystemTime('2031-06-01T00:00:00Z');
  for (const list of [snapshot.results, snapshot.cases, snapshot.teams]) list.reverse();
  expect((await bytesOf(format, snapshot)).equals(before)).toBe(true);
});

test('sub-tracks are named by their group, and share a table of patches by label', async () => {
  const snapshot = snapshotOf(
    { scoring: 'patch-quality', name: 'C', group: 'Functional <errors>' },
    { otter: ['passes', 'refused'] },
  );
  const markdown = await textOf('markdown', snapshot);
  expect(markdown).toContain('## Functional \\<errors\\> / C: patch quality');
  expect(markdown.split('all sub-tracks')[1]).toContain('| C | otter | 2 | 1 | 0 | 0 | 0 | 1 | 0 |');
  expect(await textOf('html', snapshot)).toContain('<h2>Functional &#60;errors&#62;: all sub-tracks</h2>');
  expect(await textOf('latex', snapshot)).toContain('Sub-track & Team & Patches');
  expect(parseCsv(await textOf('csv', snapshot), { columns: true })).toMatchObject([{ group: 'Functional <errors>' }]);
  expect(await textOf('csv')).not.toContain('group');
});

test('a team with no score has no rank in any format', async () => {
  const snapshot = snapshotOf({ scoring: 'build-success-rate' }, { ann: [null], bob: [null] });
  const ranksOf = (rows) => rows.map(({ rank }) => rank);
  expect(ranksOf(JSON.parse(await textOf('json', snapshot)).tracks[0].rows)).toEqual([null, null]);
  expect(ranksOf(parseCsv(await textOf('csv', snapshot), { columns: true }))).toEqual(['', '']);
  for (const format of ['markdown', 'latex', 'html'] as const) {
    const words = (await textOf(format, snapshot)).replace(/<[^>]*>|[\\|&{}]/g, ' ');
    expect(words, format).toMatch(/- +ann +-[^]*- +bob +-/);
  }
});

test('the markdown and latex rankings count the labels', async () => {
  const snapshot = snapshotOf(
    { scoring: 'patch-quality' },
    { otter: ['passes', 'passes', 'refused', 'private-fails'] },
  );
  expect(await textOf('markdown', snapshot)).toMatch(
    /Over-fitting \| Correct.*\n.*\n\| otter \| 1 \| 0 \| 1 \| 0 \| 2 \|/,
  );
  expect(await textOf('latex', snapshot)).toMatch(/Over-fitting & Correct.*\n.*\n +otter & 1 & 0 & 1 & 0 & 2 /);
});

test('a latex table that is larger than a page is split, and loses no cell', () => {
  const titles = ['Team', ...Array.from({ length: 25 }, (_, at) => `A long heading ${at}`)];
  const rows = Array.from({ length: 40 }, (_, row) =>
    titles.map((_, at) => (at ? `${row}.${at}` : `Team ${'W'.repeat(row)}`)),
  );
  const parts = layOut({ columns: titles.map((title, at) => ({ title, numeric: at > 0 })), rows });
  for (const part of parts) {
    expect(part.columns.reduce((sum, { ems }) => sum + ems + 0.75, 0)).toBeLessThan(39);
    expect(part.rows.length).toBeLessThan(34);
  }
  const cells = (some: string[][]) => some.flatMap(([team, ...rest]) => rest.map((cell) => `${team} ${cell}`)).sort();
  expect(cells(parts.flatMap((part) => part.rows))).toEqual(cells(rows));
});

/** The report's table with this caption, as one line of text for each row. */
function tableIn(report: string, caption: string): string[] {
  const table = report
    .slice(report.indexOf(`</b> ${caption}`))
    .split('</table>')[0]
    .split('<table')[1];
  return table
    .split('<tr>')
    .slice(1)
    .map((row) => [...row.matchAll(/>([^<]*)<\/t[dh]>/g)].map(([, cell]) => cell).join('|'));
}

test('the report says who solved what, and does not guess where a verdict is missing', async () => {
  const priced = (fate, costUsd): Play => ({ patches: [fate], usage: { costUsd } });
  const fails = 'build-fails';
  const snapshot = snapshotOf(
    { scoring: 'build-success-rate' },
    {
      ann: (['passes', 'passes', 'passes', fails, 'passes', fails, 'passes'] as const).map((fate) => priced(fate, 0.5)),
      bob: ['passes', 'passes', 'no-fix', fails, 'organizer-fault', null, 'passes'],
      cyd: ['passes', fails, 'refused', fails, fails, fails, 'passes'],
    },
    [{ tags: ['c'] }, { tags: ['c'] }, { failureCategory: 'packaging' }, {}, {}, {}, { passesAsItStands: true }],
  );
  const report = await textOf('report', snapshot);
  expect(tableIn(report, 'Cases by how many').map((row) => row.split('|')[1])).toEqual([
    'Count',
    '1',
    '1',
    '1',
    '1',
    '2',
  ]);
  expect(report).toContain('<p>c3 (ann)</p>');
  expect(tableIn(report, 'Cases that each team')).toEqual([
    'Team|Solved|Solved alone',
    'ann|4|1',
    'bob|2|0',
    'cyd|1|0',
  ]);
  expect(tableIn(report, 'Cases that both').slice(1)).toEqual(['#1 ann|4|2|1', '#2 bob|2|2|1', '#3 cyd|1|1|1']);
  expect(tableIn(report, 'Score by tag')).toEqual(['Team|c (2)', 'ann|100.0%', 'bob|100.0%', 'cyd|50.0%']);
  expect(tableIn(report, 'Score by the failure').slice(0, 2)).toEqual([
    'Team|other (5)|packaging (1)',
    'ann|60.0%|100.0%',
  ]);
  expect(tableIn(report, 'Why repairs failed').map((row) => row.split('|')[1])).toEqual([
    'build-failure: timeout',
    '2',
    '1',
    '4',
  ]);
  expect(report).toContain('Cost (USD) against score. Teams left out for lack of a figure: 2.');

  for (const item of snapshot.cases) item.set = 'hidden';
  expect(await textOf('report', { ...snapshot, frozen: true })).not.toMatch(/packaging|Score by tag|c3 \(/);
});

test('the report says what the audit and the rebuttal changed', async () => {
  const bypass = patchOf('passes', { content: 'bypass', findings: [findingOf('hook', 'reject')] });
  const [weak, test] = [patchOf('passes', { content: 'weak' }), hashValue('test')];
  const snapshot = snapshotOf(
    { scoring: 'patch-quality', rebuttal: 'open' },
    { ann: [{ patches: [bypass] }, 'passes'], bob: ['passes', { patches: [weak] }] },
  );
  const decision = { kind: 'rebuttal-test', case: 'c2', test, name: 'big', ruling: 'accept' } as const;
  snapshot.journal = [chainEntry(undefined, { who: 'chair', when: '2027-01-01T00:00:00Z', why: 'Valid.', decision })];
  snapshot.adversarial = [{ case: 'c2', buildKey: weak.buildKey, test, passed: false }];
  const report = await textOf('report', snapshot);
  expect(tableIn(report, 'Scores and ranks without and with the audit').slice(1)).toEqual([
    'bob|0|6|6|2|1',
    'ann|1|8|0|1|2',
  ]);
  expect(tableIn(report, 'Patches that the audit').slice(1)).toEqual(['hook|1|0|0']);
  expect(tableIn(report, 'Scores and ranks without and with the rebuttal').slice(1)).toEqual([
    'bob|1|8|6|1|1',
    'ann|0|0|0|2|2',
  ]);
  expect(tableIn(report, 'Rules of the track')).toContain('points.high-quality|4');

  // What a rejected patch would have earned is not known if it was never built.
  snapshot.results[0].facts.patches[0].build = null;
  expect(tableIn(await textOf('report', snapshot), 'Scores and ranks without and with the audit')[2]).toBe(
    'ann|1|-|0|-|2',
  );
});

test('the report holds names as text, loads nothing, and offers well-formed SVG and all its tables', async () => {
  const report = await textOf('report', crowdedSnapshot('patch-quality', 5, 8));
  expect(report).not.toMatch(/<script|<b>&|\bsrc=|href="(?!#|data:)|NaN|undefined/);
  const files = [...report.matchAll(/href="data:([^;]+);charset=utf-8,([^"]*)"/g)].map(([, type, data]) => ({
    type,
    text: decodeURIComponent(data.replaceAll('&#39;', "'")),
  }));
  const [tables, ...figures] = files;
  expect(tables.text.match(/\\begin\{table\}/g).length).toBeGreaterThanOrEqual(report.match(/<table/g).length);
  expect(figures.map(({ type, text }) => [type, XMLValidator.validate(text), text.includes('\u0001')])).toEqual(
    Array(6).fill(['image/svg+xml', true, false]),
  );
});
