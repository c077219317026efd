import fc from 'fast-check';
import { appendFileSync, readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { compareLogs } from '../../../src-main/formats/log/compare.ts';
import { MAX_ROW_BYTES } from '../../../src-main/formats/log/rows.ts';
import { searchLog } from '../../../src-main/formats/log/search.ts';
import { logOf, numberedLines } from './support.ts';

const LONG = numberedLines(60_000);

describe('reading', () => {
  test.each([
    ['plain', LONG],
    ['CRLF', LONG.replaceAll('\n', '\r\n')],
    ['gzipped', gzipSync(LONG)],
    ['gzipped in two members', Buffer.concat([gzipSync(LONG.slice(0, 99)), gzipSync(LONG.slice(99))])],
    ['UTF-16', Buffer.from(`\ufeff${LONG}`, 'utf16le')],
  ])('a %s log gives its first screen from its first block, and any range after', async (_, content) => {
    const { log } = await logOf(content);
    expect((await log.rows(0, 50))[0]).toEqual({ line: 1, continues: false, text: 'compiling unit 1' });
    expect(log.extent().bytes).toBeLessThan(70_000);
    expect((await log.rows(59_998, 9)).map((row) => row.text)).toEqual([
      'compiling unit 59999',
      'compiling unit 60000',
    ]);
    expect(log.extent()).toMatchObject({ rows: 60_000, lines: 60_000, complete: true, problem: null });
    expect(await log.rows(70_000, 5)).toEqual([]);
  });

  test('a gzipped log that was cut off shows what it has, says so, and leaves no file', async () => {
    const { log, spool } = await logOf(gzipSync(LONG).subarray(0, 90_000));
    await log.indexToEnd();
    expect(log.extent().rows).toBeGreaterThan(10_000);
    expect(log.extent().problem).toMatch(/could not be unpacked/);
    expect(readdirSync(spool)).toEqual([]);
  });

  test('rows are bounded, split no character, and join up to the text', async () => {
    const piece = fc.tuple(
      fc.constantFrom('a', 'é', '語', '😀', '\n', '\x1b[31m'),
      fc.constantFrom(1, 7, 2000, 30_000),
    );
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async (pieces) => {
      const text = pieces.map(([unit, times]) => unit.repeat(times)).join('');
      const { log } = await logOf(text);
      const rows = await log.rows(0, 1e6);
      const joined = rows.map((row, index) => (index === 0 || row.continues ? '' : '\n') + row.text).join('');
      expect(joined === text.replace(/\n$/, '')).toBe(true);
      expect(rows.every((row) => Buffer.byteLength(row.text) <= MAX_ROW_BYTES)).toBe(true);
      expect(log.extent()).toMatchObject({ rows: rows.length, lines: rows.at(-1)?.line ?? 0 });
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('a growing log is followed, and half a character waits for the rest', async () => {
    const { log, path } = await logOf(Buffer.from('bad \xff\ncaf\xc3', 'latin1'), true);
    expect((await log.rows(0, 9)).map((row) => row.text)).toEqual(['bad \ufffd', 'caf']);
    appendFileSync(path, Buffer.from(`\xa9\n${LONG}`, 'latin1'));
    expect((await log.rows(1, 1))[0]?.text).toBe('café');
    expect((await log.rows(60_001, 1))[0]?.text).toBe('compiling unit 60000');
  });
});

describe('searching', () => {
  test('goes through the whole log in steps, missing and repeating nothing', async () => {
    const { log } = await logOf(LONG);
    const hits: number[] = [];
    for (let from: number | null = 0; from !== null;) {
      const step = await searchLog(log, 'unit 5', from);
      hits.push(...step.rows);
      from = step.next;
    }
    expect(hits).toEqual(LONG.split('\n').flatMap((line, row) => (line.includes('unit 5') ? [row] : [])));
  });

  test('sees through colours, takes patterns as text, and minds case only for capitals', async () => {
    const { log } = await logOf('a.c: \x1b[31mError:\x1b[0m x[1]\nerror: x1\n');
    expect((await searchLog(log, 'error: x[1]', 0)).rows).toEqual([0]);
    expect((await searchLog(log, 'error', 0)).rows).toEqual([0, 1]);
    expect((await searchLog(log, 'Error', 0)).rows).toEqual([0]);
  });

  test.each([1, 32])('finds a word that straddles the end of row %i of one long line', async (rows) => {
    const { log } = await logOf(`${'x'.repeat(rows * MAX_ROW_BYTES - 3)}needle${'x'.repeat(90_000)}`);
    expect((await searchLog(log, 'needle', 0)).rows).toEqual([rows - 1]);
  });
});

describe('comparing', () => {
  test('shows real differences at their lines, and passes over times and temporary names', async () => {
    const before = await logOf(`[ 1s] as /tmp/ccA1.s\n${LONG}a.c:1:1: error: no\n`);
    const after = await logOf(`[ 2s] as /tmp/ccZ9.s\n${LONG}linked\n`);
    const { diff, limitedToRows } = await compareLogs(before.log, after.log);
    expect(diff).toMatch(/@@ -59999,4 \+59999,4 @@\n( .*\n){3}-a.c:1:1: error: no\n\+linked\n$/);
    expect(limitedToRows).toBeNull();
    expect((await compareLogs(before.log, before.log)).diff).toBe('');
  });

  test('says when it compared only a part', async () => {
    const { diff, limitedToRows } = await compareLogs((await logOf('')).log, (await logOf(LONG)).log);
    expect(diff).toContain('+compiling unit 1\n');
    expect(limitedToRows).toBe(5000);
  });
});
