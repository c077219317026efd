import { expect, test } from 'vitest';
import { SAVED_FORMS, SMALL } from '../../folder/support.ts';
import { writeFiles } from '../../support/files/scratch.ts';
import { zipOf } from '../../support/files/zip.ts';
import { importing } from './support.ts';

function intoSmall(...args: Parameters<typeof importing>) {
  const setup = importing(...args);
  writeFiles(setup.folder, SMALL);
  return setup;
}

test.each([
  ['sum.diff', 'sent/patches/sum/sum.diff'],
  ['SUM/1.Patch', 'sent/patches/sum/1.Patch'],
  ['007/sum/1.diff', '007/patches/sum/1.diff'],
  ['no/sum.diff', 'no/patches/sum/sum.diff'],
  ['entries/équipe a/patches/sum/tool.diff', 'équipe a/patches/sum/tool.diff'],
  ['patches/sum/1.diff', 'sent/patches/sum/1.diff'],
  ['later/1.diff', 'sent/patches/later/1.diff'],
])('finds the team and case of %s, in a folder and in a zip', async (path, expected) => {
  const zip = await zipOf({ [path]: 'x', '.DS_Store': '', [`${path}~`]: '' });
  for (const { run, list } of [
    intoSmall('patches', { [`sent/${path}`]: 'x' }, 'sent'),
    intoSmall('patches', { 'sent.ZIP': zip }, 'sent.ZIP'),
  ]) {
    expect((await run()).skipped).toEqual([]);
    expect(list('entries')).toEqual([expected]);
  }
});

test('says what it skipped, and leaves agents and earlier patches alone', async () => {
  const paths = ['a/sum/1.diff', 'a/notes.txt', 'b/sum/1.diff', 'c/summ/1.diff'];
  const { run, folder, read } = intoSmall('patches', Object.fromEntries(paths.map((path) => [path, 'new'])));
  writeFiles(folder, { 'entries/a/patches/sum/1.diff': 'old', 'entries/b/agent/agent.yaml': '' });
  expect(await run()).toMatchObject({
    items: [{ action: 'kept' }, { team: 'c', notes: [expect.stringContaining('Is it "sum"?')] }],
    skipped: [{ name: 'a/notes.txt' }, { reason: expect.stringContaining('has an agent') }],
  });
  expect(read('entries/a/patches/sum/1.diff')).toBe('old');
});

const ROWS = [
  { instance_id: 'sum', model_name_or_path: 'lab/model', model_patch: 'a\r\né\n' },
  { instance_id: 'tool', model_name_or_path: '007', model_patch: null },
];
const LINES = `${ROWS.map((row) => JSON.stringify(row)).join('\n\n')}\n`;

test.each([
  ['JSON Lines', LINES],
  ['a list', JSON.stringify(ROWS, null, 1)],
  ['a map', JSON.stringify(Object.fromEntries(ROWS.map(({ instance_id, ...rest }) => [instance_id, rest])))],
  ...Object.entries(SAVED_FORMS).map(([form, save]) => [`JSON Lines with ${form}`, save(LINES)] as const),
])('reads predictions as %s', async (_form, content) => {
  const { run, read, roster } = intoSmall('predictions', { 'p.json': content }, 'p.json');
  await run();
  expect(read('entries/lab__model/patches/sum/1.diff')).toBe('a\r\né\n');
  expect(read('entries/007/patches/tool/1.diff')).toBe('');
  expect((await roster()).entries.map(({ tracks }) => tracks)).toEqual([['build'], ['repair']]);
});

test('one bad prediction stops no other, and no name leads out or merges two teams', async () => {
  const row = (model: string, id = 'sum') =>
    JSON.stringify({ instance_id: id, model_name_or_path: model, model_patch: 'x' });
  const lines = [
    row('a/b'),
    '{"cut',
    '{"instance_id": "sum"}',
    row('a__b', 'tool'),
    row('..'),
    row('c', '../../x'),
    row('a/b'),
  ];
  const { run, list } = intoSmall('predictions', { 'p.jsonl': lines.join('\n') }, 'p.jsonl');
  expect((await run()).skipped.map(({ name }) => name)).toEqual(['line 2', 'line 3', 'a__b/tool', '../sum']);
  expect(list('entries')).toEqual(['a__b/patches/sum/1.diff', 'a__b/patches/sum/2.diff', 'c/patches/__..__x/1.diff']);
});

test.each([
  ['patches/sum.diff', 'same', 'unchanged'],
  ['Patches/SUM/mine.patch', 'same', 'unchanged'],
  ['patches/sum.diff', 'other', 'kept'],
])('adds nothing beside %s, which holds the %s patch', async (path, content, action) => {
  const { run, folder, list } = intoSmall('patches', { 'a/sum.diff': 'same' });
  writeFiles(folder, { [`entries/a/${path}`]: content });
  expect((await run()).items).toMatchObject([{ action }]);
  expect(list('entries')).toEqual([`a/${path}`]);
});

test.each([
  ['t3/sum.diff', 't3/unknown.diff', 't3/unknown'],
  ['t3/patches/sum/1.diff', 't3/unknown.diff', 't3/unknown'],
  ['t3/sum.diff', 't4/unknown.diff', 't4/unknown'],
  ['t3/sum.diff', 't3/unknown/1.diff', 't3/unknown'],
  ['sum/1.diff', 'unknown/1.diff', 'sent/unknown'],
  ['notes.txt', 'old/unknown.diff', 'old/unknown'],
])('beside %s, %s is the team and case %s', async (known, unknown, expected) => {
  const { run, folder } = intoSmall('patches', { [`sent/${known}`]: 'x', [`sent/${unknown}`]: 'x' }, 'sent');
  writeFiles(folder, { 'entries/old/entry.yaml': '' });
  const others = (await run()).items.filter((item) => item.case !== 'sum');
  expect(others.map((item) => `${item.team}/${item.case}`)).toEqual([expected]);
});

test("a tool's diffs reach the cases that were imported with a prefix, and are never guessed onto them", async () => {
  const sent = { 'sent/maths/7/patches/guess/1.diff': 'x', 'sent/otter/maths-7.diff': 'x' };
  const { run, list, folder } = intoSmall('patches', sent, 'sent');
  writeFiles(folder, { 'cases/java-maths-7/case.yaml': '' });
  const unprefixed = await run({ dryRun: true });
  expect(unprefixed.items.map(({ team }) => team)).not.toContain('7');
  expect(unprefixed.skipped).toEqual([
    { name: 'maths/7/patches/guess/1.diff', reason: expect.stringContaining('the prefix "java-"') },
  ]);
  // Another benchmark has a task of the same id.
  writeFiles(folder, { 'cases/maths-7/case.yaml': '' });
  expect((await run({ prefix: 'java-' })).skipped).toEqual([]);
  expect(list('entries')).toEqual(['guess/patches/java-maths-7/1.diff', 'otter/patches/java-maths-7/maths-7.diff']);
});

test("a tool's diff for a task that is no case yet makes no team of the bug's id", async () => {
  const sent = { 'sent/maths/7/patches/guess/1.diff': 'x', 'sent/maths/8/patches/guess/1.diff': 'x' };
  const { run, list, folder } = intoSmall('patches', sent, 'sent');
  writeFiles(folder, { 'cases/java-maths-7/case.yaml': '' });
  expect((await run({ dryRun: true })).items.map(({ team }) => team)).not.toContain('8');
  expect((await run({ prefix: 'java-' })).items[1]?.notes[0]).toContain('There is no case "java-maths-8" yet');
  expect(list('entries')).toEqual(['guess/patches/java-maths-7/1.diff', 'guess/patches/java-maths-8/1.diff']);
});

test.each([
  ['sent/maths/7/patches/guess/1.diff', []],
  ['sent/7/patches/old/1.diff', []],
  ['sent/otter/patches/later/1.diff', ['otter/later']],
  ['sent/sent/otter/patches/later/1.diff', ['otter/later']],
  ['sent/cup/entries/otter/patches/later/1.diff', ['otter/later']],
  ['sent/round/old/patches/later/1.diff', ['old/later']],
  ['sent/round/otter/patches/later/1.diff sent/round/seal/sum.diff', ['otter/later', 'seal/sum']],
])('%s, whose case is unknown, is read as %j or else refused', async (paths, expected) => {
  const { run, folder } = intoSmall('patches', Object.fromEntries(paths.split(' ').map((path) => [path, 'x'])), 'sent');
  writeFiles(folder, { 'entries/old/entry.yaml': '' });
  const { items, skipped } = await run({ dryRun: true });
  expect(items.map((item) => `${item.team}/${item.case}`)).toEqual(expected);
  expect(skipped.map(({ reason }) => reason)).toEqual(
    expected.length > 0 ? [] : [expect.stringContaining('Import the cases first')],
  );
});

test('predictions take a prefix too', async () => {
  const row = JSON.stringify({ instance_id: 'um', model_name_or_path: 'a', model_patch: 'x' });
  const { run, list } = intoSmall('predictions', { 'p.jsonl': row }, 'p.jsonl');
  await run({ prefix: 's' });
  expect(list('entries')).toEqual(['a/patches/sum/1.diff']);
});
