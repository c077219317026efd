import { hashBytes } from '../../../src-main/lib/hash.ts';
import { sortTree, type FileState, type Source } from '../../../src-main/model/content/tree.ts';

/** Content is Latin-1. One that starts with `->` is a link, and one with `#!` is executable. */
export function memorySource(files: Record<string, string>): Source {
  const states = new Map(
    Object.entries(files).map(([path, text]): [string, FileState] => [
      path,
      {
        kind: text.startsWith('->') ? 'link' : 'file',
        executable: text.startsWith('#!'),
        content: Buffer.from(text.replace(/^->/, ''), 'latin1'),
      },
    ]),
  );
  const entries = [...states].map(([path, { kind, executable, content }]) =>
    kind === 'link'
      ? { kind, path, target: content.toString() }
      : { kind, path, executable, blob: hashBytes(content), bytes: content.length, timeRank: 0 },
  );
  return { tree: sortTree(entries), read: (path) => states.get(path) ?? null };
}
