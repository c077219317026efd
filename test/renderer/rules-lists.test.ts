import { expect, test } from 'vitest';
import { parseRules } from '../../src-main/folder/read-rules.ts';
import { editYamlText } from '../../src-main/folder/yaml/edit-yaml.ts';
import { draftOfRows, listEdits } from '../../src-renderer/features/rules/list-edits.ts';
import { editsOf, fieldNameOf, savedRows } from '../../src-renderer/features/rules/rules-draft.ts';

const RULES = `name: Cup
tracks: [{ id: build, scoring: build-success-rate }]
models:
  - name: a
  - name: b # the dear one
    input_usd_per_million: 9
  - name: c
`;
const row = (origin: number | null, name: string, price = '') => ({
  origin,
  cells: { name, input_usd_per_million: price },
});
const SAVED = [row(0, 'a'), row(1, 'b', '9'), row(2, 'c')];
const edited = (rows) => editYamlText(RULES, listEdits(['models'], SAVED, rows));

test('items are removed, changed and added at once, and a comment stays with its item', () => {
  const text = edited([row(1, 'b'), row(null, ' '), row(null, 'd', '2')]);
  expect(parseRules(text).models).toEqual([{ name: 'b' }, { name: 'd', input_usd_per_million: 2 }]);
  expect(text).toContain('b # the dear one');
  expect(parseRules(edited([])).models).toEqual([]);
  expect(listEdits(['models'], SAVED, SAVED)).toEqual([]);
});

test('an item whose name was rubbed out is refused, and takes no other with it', () => {
  expect(() => parseRules(edited([row(0, ''), row(2, 'c')]))).toThrow('name');
});

test('a draft still means the same tracks and models after the file has changed outside', () => {
  const tracks = (...ids: string[]) =>
    `name: Cup\ntracks:\n${ids.map((id) => `  - { id: ${id}, scoring: build-success-rate }\n`).join('')}`;
  const begun = parseRules(tracks('a', 'b', 'gone'));
  const list = { track: null, path: ['tracks'], columns: ['id', 'name'] };
  const [, ...rows] = savedRows(begun, list);
  const patterns = { track: 'b', path: ['audit', 'patterns'], columns: ['id', 'match', 'paths'] };
  const draft = {
    base: '',
    settings: ['b', 'gone'].map((track) => ({ track, path: ['tie_break'], value: ['cost'] })),
    lists: [
      { ...list, draft: draftOfRows(savedRows(begun, list), rows) },
      { ...patterns, draft: { changed: {}, removed: [], added: [{ id: 'p', match: ' x ', paths: ['*.c'] }] } },
    ],
  };
  const text = tracks('new', 'a', 'b');
  const now = parseRules(text);
  expect(parseRules(editYamlText(text, editsOf(now, draft))).tracks).toMatchObject([
    { id: 'new', tie_break: now.tracks[0].tie_break },
    { id: 'b', tie_break: ['cost'], audit: { patterns: [{ id: 'p', match: ' x ', paths: ['*.c'] }] } },
  ]);
  expect(fieldNameOf(now, draft, draft.settings[0])).toBe('tracks.1.tie_break');
});
