import { listChildren, nameKey, type Child } from '../../../folder/index.ts';
import { listSome } from '../../../lib/index.ts';
import type { Blobs, TreeEntry } from '../../../model/index.ts';
import { copyOf } from '../plan.ts';
import { findInside } from '../source-files.ts';
import type { Task } from './task.ts';

const SUITES = { public: 'test', private: 'private_tests' };

/** Every task of a subject picks from the same thousands of files. */
const listings = new WeakMap<Blobs, Map<string, Map<string, Child>>>();

function listOnce(folder: string, blobs: Blobs): Map<string, Child> {
  const known = listings.get(blobs) ?? new Map<string, Map<string, Child>>();
  const files =
    known.get(folder) ??
    new Map(
      listChildren(folder)
        .filter(({ kind }) => kind === 'file')
        .map((file) => [nameKey(file.name), file]),
    );
  listings.set(blobs, known.set(folder, files));
  return files;
}

/**
 * The tests of a C task: `in.PROBLEM.ID.txt`, with the output of the reference that the benchmark recorded beside it.
 * `check` runs the reference on them, and sets aside the tests on which its output differs.
 */
export async function readOracleTests(task: Task, blobs: Blobs): Promise<{ tests: TreeEntry[]; notes: string[] }> {
  const [problem = ''] = task.bug_id.split('-');
  const prefix = nameKey(`in.${problem}.`);
  const tests: TreeEntry[] = [];
  const unanswered: string[] = [];
  for (const [suite, name] of Object.entries(SUITES)) {
    const bases = [`${task.subject}/${task.bug_id}/base`, `${task.subject}/base`, 'base'];
    const folder = bases.map((base) => findInside(task.root, base, name)).find((found) => found !== null);
    const files = folder === undefined ? new Map<string, Child>() : listOnce(folder, blobs);
    for (const [key, input] of files) {
      if (!key.startsWith(prefix) || !key.endsWith('.txt')) continue;
      const test = `${suite}/${input.name.slice(prefix.length, -'.txt'.length)}`;
      const output = files.get(key.replace('in.', 'out.'));
      if (output === undefined) unanswered.push(input.name);
      else tests.push(await copyOf(blobs, `${test}.in`, input.path), await copyOf(blobs, `${test}.out`, output.path));
    }
  }
  const note = `Left out for want of a recorded output: ${listSome(unanswered, 3)}.`;
  return { tests, notes: unanswered.length === 0 ? [] : [note] };
}
