import { expect, test } from 'vitest';
import { colourRows, markQuery } from '../../src-renderer/viewers/log/ansi.ts';

const classesOf = (...rows: string[]) =>
  colourRows(rows).map((spans) => spans.map((span) => [span.text, span.className]));

test('a colour lasts across rows and cursor codes until it is reset', () => {
  expect(classesOf('\x1b[31m\x1b[Ka', 'b\x1b[mc')).toEqual([
    [['a', 'ansi-red']],
    [
      ['b', 'ansi-red'],
      ['c', ''],
    ],
  ]);
});

test("palette and true colours become the theme's, and links become their text", () => {
  expect(classesOf('\x1b[38;5;46ma\x1b[38;2;250;10;10mb\x1b[0m\x1b]8;;https://example.org\x07c\x1b]8;;\x07')).toEqual([
    [
      ['a', 'ansi-green'],
      ['b', 'ansi-red'],
      ['c', ''],
    ],
  ]);
});

test('a match is marked across colours', () => {
  const [spans = []] = colourRows(['a.c: \x1b[31mError:\x1b[0m bad']);
  expect(markQuery(spans, 'or: b').flatMap((span) => (span.found ? span.text : []))).toEqual(['or:', ' b']);
});
