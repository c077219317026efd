import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { initCompetition } from '../../src-main/folder/init.ts';
import { parseRules, readRules } from '../../src-main/folder/read-rules.ts';
import { scratchFolder } from '../support/files/scratch.ts';

const HEAD = 'name: Cup\ntracks:\n  - id: a\n    scoring: patch-quality\n';

test.each([
  [`${HEAD}    tie_brake: [cpu]\n`, ':5: Unknown key "tie_brake". Did you mean "tie_break"?'],
  [`${HEAD}    limits:\n      memory: 5\n`, ':6: Unknown key "memory". Did you mean "memory_mb"?'],
  [`${HEAD}    aggregate: meen\n`, ':5: "aggregate" cannot be "meen". Did you mean "mean"?'],
  [`${HEAD}    tie_break:\n      - cpu\n      - luck\n`, ':7: An item of "tie_break" cannot be "luck". Use one of:'],
  [`${HEAD}    limits: { test_seconds: 2s }\n`, ':5: "test_seconds" must be a number, not "2s".'],
  [`${HEAD}    limits: { test_seconds: -1 }\n`, ':5: "test_seconds" cannot be -1. It must be more than 0.'],
  [`${HEAD}    compiler_cache: perhaps\n`, 'Write true or false.'],
  [`${HEAD}  - id: b\n`, ':5: "scoring" is missing. Add it, as one of: build-success-rate, patch-quality.'],
  [`${HEAD}  - id: A\n    scoring: patch-quality\n`, ':5: Two tracks have the id "A".'],
  [`${HEAD}name: Again\n`, ':5: This key is given twice.'],
  [`${HEAD}NAME: Again\n`, 'The key "name" is given twice.'],
  [`${HEAD}__proto__: x\n`, ':5: Unknown key "__proto__".'],
  ['name: Cup\ntracks:\n\t- id: a\n', ':3: This line is indented with a tab. Indent with spaces.'],
  ['name: *.c\n', ':1: YAML reads a value that starts with * as an alias. Put the value in quotes.'],
  ['name: ! grep x\n', ':1: YAML reads a value that starts with ! as a tag.'],
  [`name: ${'['.repeat(200)}${']'.repeat(200)}\n`, 'nested more than 32 deep'],
  ['name: Cup\ntracks: &a [*a]\n', 'competition.yaml'],
  ['name:\u00a0Cup\ntracks: []\n', ':1: This line has a no-break space'],
  [`\`\`\`yaml\n${HEAD}`, ':1: This is a Markdown fence.'],
  ['', ':1: "name" is missing.'],
  ['just words', ':1: The file must be a set of keys'],
])('explains mistake %#', (text, message) => {
  expect(() => parseRules(text)).toThrow(message);
});

test('takes any letter case, empty values and merged keys, and keeps names as text', () => {
  const rules = parseRules(
    'Name: 007\nmodels:\ntracks:\n  - &base\n    ID: no\n    Scoring: Patch-Quality\n    limits: null\n' +
      '    points: { Correct: 3, invalid: }\n  - <<: *base\n    ID: null\n',
  );
  expect(rules.name).toBe('007');
  expect(rules.tracks).toMatchObject([
    { id: 'no', scoring: 'patch-quality', points: { correct: 3, invalid: -4 } },
    { id: 'null', scoring: 'patch-quality' },
  ]);
});

test('finds the file in other spellings, and refuses what is ambiguous', () => {
  expect(readRules(scratchFolder({ 'Competition.YML': HEAD })).name).toBe('Cup');
  const unmarked = scratchFolder({ 'competition.yaml': Buffer.from(HEAD, 'utf16le') });
  expect(() => readRules(unmarked)).toThrow('Save the file as UTF-8');
  expect(() => readRules(scratchFolder({ 'competition.yml': HEAD, 'competition.yaml': HEAD }))).toThrow('Keep one');
  const latin = scratchFolder({ 'competition.yaml': Buffer.from(`${HEAD}    name: é\n`, 'latin1') });
  expect(() => readRules(latin)).toThrow(/^competition.yaml:5: This is neither UTF-8 nor UTF-16/);
  expect(() => readRules(scratchFolder())).toThrow('patchcourt init');
});

test('starts a competition that can be read, and overwrites nothing', () => {
  const folder = scratchFolder({ '.gitignore': 'mine\n' });
  initCompetition(folder, '*Cup: #1');
  expect(readRules(folder)).toMatchObject({ name: '*Cup: #1', tracks: [{ id: 'build' }, { id: 'repair' }] });
  expect(readFileSync(join(folder, '.gitignore'), 'utf8')).toBe('mine\n');
  expect(() => initCompetition(folder)).toThrow('There is a competition here already.');
});

test.each([
  ['2027-01-31 23:59:30Z', '2027-01-31T23:59:30Z'],
  ['2027-01-31 23:59 UTC', '2027-01-31T23:59:00Z'],
  ['2027-01-31T23:59:00-1200', '2027-01-31T23:59:00-12:00'],
])('reads the deadline %s', (written, deadline) => {
  expect(parseRules(`${HEAD}cadence: { deadline: "${written}" }`).cadence.deadline).toBe(deadline);
});
