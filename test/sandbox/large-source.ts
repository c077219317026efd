import { expect } from 'vitest';
import { overlayTree, sortTree, storeTree, type FileChange } from '../../src-main/model/content/tree.ts';
import { MIB } from '../../src-main/model/settings/limits.ts';
import { frame, packTree } from '../../src-main/sandbox/archive.ts';
import { keptSourceOf } from '../../src-main/sandbox/kept-source/kept-source.ts';
import { unpackKept } from '../../src-main/sandbox/kept-source/unpack-kept.ts';
import type { Runner } from '../../src-main/sandbox/sandbox.ts';
import { UNPACK_SCRIPT } from '../../src-main/sandbox/shell-script.ts';
import { scratchBlobs } from '../support/files/scratch.ts';
import { openSandbox } from './harness.ts';

const LONG = `größe/${'long-'.repeat(30)}`;
// In the order of each folder, with every time that the archive sets.
const DESCRIBE = String.raw`cd "$1" && find . -printf '%p %y %m %U %G %s %n %l\n' ! -newermt 2021-01-01 -printf '%T@\n' &&
  find . -type f -exec cksum {} +`;

export function change(path: string, content: string | null, traits = {}): FileChange {
  const after = content === null ? null : { kind: 'file' as const, executable: false, content: Buffer.from(content) };
  return { path, before: null, after: after && { ...after, ...traits } };
}

/** A source just large enough to be kept, and a tree with every kind of change to it. */
export function largeSource() {
  const blobs = scratchBlobs();
  const [small, large] = [blobs.put('small\n'), blobs.put(Buffer.alloc(12 * MIB + 1, 'large'))];
  const file = (path: string, timeRank: number, blob = small, bytes = 6) =>
    ({ kind: 'file', path, executable: timeRank % 3 === 0, blob, bytes, timeRank }) as const;
  const source = sortTree([
    ...['a/folder/only', 'a/file', 'a/mode', 'a/time', `${LONG}/file`, 'z/last'].map((path, at) => file(path, at)),
    ...Array.from({ length: 1100 }, (_, at) => file(`many/${at % 40}/${at}`, at % 7)),
    file(`${LONG}/large`, 2, large, 12 * MIB + 1),
    { kind: 'link', path: 'a/link', target: '../z' },
    { kind: 'link', path: 'many/2/link', target: LONG },
    { kind: 'folder', path: 'many/3/empty' },
  ]);
  const tree = overlayTree(blobs, source, [
    change('a/folder/only', null),
    change('a/file', null),
    change('a/file/now-a-folder', 'new\n'),
    change('a/link', null),
    change('a/link/last', 'not through the link\n'),
    change('a/mode', 'small\n', { executable: true }),
    change('a/time', 'small\n'),
    change('z/last', '../a', { kind: 'link' }),
  ]);
  return { blobs, source, tree, keptSource: keptSourceOf(blobs, storeTree(blobs, source)) };
}

export async function openWithSource(runner: Runner, { keptSource }: ReturnType<typeof largeSource>, changes = {}) {
  const opened = await openSandbox(runner, {
    keptSource,
    folders: [{ path: '/work', sizeBytes: 64 * MIB }],
    ...changes,
  });
  const folder = opened.sandbox.path('/work/kept');
  const unpack = (tree, source = keptSource) =>
    unpackKept(opened.sandbox, source, { tree, folder, tools: 'tar dd', timeoutSeconds: 600 });
  return { ...opened, unpack };
}

/** A runner need not keep sources, but then it must say so. */
export async function compareWaysOfUnpacking(runner: Runner) {
  const large = largeSource();
  const { run, unpack } = await openWithSource(runner, large);
  expect(await unpack(large.tree)).toBe(runner.kind === 'docker');
  if (runner.kind !== 'docker') return;
  await run(UNPACK_SCRIPT, { args: ['plain'], stdin: frame(packTree(large.blobs, large.tree)) });
  const [kept, plain] = [await run(DESCRIBE, { args: ['kept'] }), await run(DESCRIBE, { args: ['plain'] })];
  expect([kept.exitCode, kept.stdout]).toEqual([0, plain.stdout]);
  expect(kept.stdout).toContain('./z/last l 777 65534 65534 4 1 ../a\n');
  const reach = await run('cd /patchcourt-source && { find . -type f; touch new && echo written; }; echo tried');
  expect(reach.stdout).toBe('tried\n');
}
