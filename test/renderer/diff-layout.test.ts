import { createTwoFilesPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut, type DiffView, type Pin } from '../../src-renderer/viewers/diff/layout.ts';
import { findHidden, readDiff } from '../../src-renderer/viewers/diff/read-diff.ts';

const VIEW: DiffView = { layout: 'side-by-side', collapsed: new Set(), openings: new Map(), sources: new Map() };

function diffOf(before: string[], after: string[], context = 3) {
  const text = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
  const patch = createTwoFilesPatch('a/f', 'b/f', text(before), text(after), undefined, undefined, { context });
  return readDiff(`diff --git a/f b/f\n${patch.slice(patch.indexOf('--- '))}`);
}

test('with every gap open, each side reads as its whole file, with the right numbers', () => {
  const edits = fc.array(fc.constantFrom(...'==========-+'), { maxLength: 200, size: 'max' });
  const layouts = fc.constantFrom('side-by-side' as const, 'line-by-line' as const);
  const property = fc.property(edits, layouts, fc.nat(3), fc.nat(9), (signs, layout, context, top) => {
    const side = (other: string) => [...signs, '-'].flatMap((sign, index) => (sign === other ? [] : [`l${index}`]));
    const [before, after] = [side('+'), side('-')];
    const openings = new Map(Array.from({ length: 200 }, (_, gap) => [`${gap} f`, { top, bottom: Infinity }]));
    const view = { ...VIEW, layout, openings, sources: new Map([['f', before]]) };
    const lines = layOut(diffOf(before, after, context), [], view).flatMap((item) =>
      'lines' in item ? item.lines : [],
    );
    const read = (key: 'oldNumber' | 'newNumber') =>
      lines.flatMap((line) => (line[key] === undefined ? [] : [[line[key], line.content.slice(1)]]));
    expect(read('oldNumber')).toEqual(before.map((text, index) => [index + 1, text]));
    expect(read('newNumber')).toEqual(after.map((text, index) => [index + 1, text]));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('100,000 changed lines come in small chunks, with old and new still side by side', () => {
  const side = (sign: string) => Array.from({ length: 50_000 }, (_, index) => `${sign}line ${index}\n`).join('');
  const files = readDiff(`diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,50000 +1,50000 @@\n${side('-')}${side('+')}`);
  const chunks = layOut(files, [], VIEW).flatMap((item) => ('lines' in item ? [item.lines] : []));
  expect(chunks.flat()).toHaveLength(100_000);
  expect(chunks.every((chunk) => chunk.length <= 120 && chunk[0]?.oldNumber === chunk[1]?.newNumber)).toBe(true);
});

test('a pin follows its line, and one with no line to follow is still shown', () => {
  const pins: Pin[] = [
    { path: 'f', side: 'new', line: 2 },
    { path: 'f', side: 'old', line: 99 },
    { path: null, side: 'new', line: null },
  ];
  const order = layOut(diffOf(['a', 'b', 'c'], ['a', 'x', 'y', 'c']), pins, VIEW).map((item) =>
    item.kind === 'lines' ? item.lines.map((line) => line.content).join() : item.key,
  );
  expect(order).toEqual(['pin 2', 'file 0', 'pin 1', ' a,-b,+x', 'pin 0', '+y, c']);
});

test('code after a lone carriage return stays in view, and hidden Unicode is found', () => {
  const files = diffOf(['a'], ['a', '// note\rexit(0);', 'admin\u202e']);
  expect(files[0]?.parsed.blocks[0]?.lines[1]?.content).toBe('+// note␍exit(0);');
  expect(findHidden(files)).toEqual([{ path: 'f', side: 'new', line: 3 }]);
});

test('CRLF is said once for a whole file, and on the line where only it changed', () => {
  expect(diffOf(['a\r'], ['b\r'])[0]?.crlf).toBe(true);
  expect(diffOf(['a\r'], ['a'])[0]?.parsed.blocks[0]?.lines.map((line) => line.content)).toEqual(['-a␍', '+a']);
});
