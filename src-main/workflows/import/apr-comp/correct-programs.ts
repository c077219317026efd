import { posix } from 'node:path';
import type { Blobs, Tree, TreeFile } from '../../../model/index.ts';
import { copyOf } from '../plan.ts';
import { findInside } from '../source-files.ts';
import type { Task } from './task.ts';

export const CORRECT_FOLDER = 'correct';

/**
 * The other students' correct programs that the task lists for tools. The benchmark's folder has more, among them those
 * that its faulty programs were made from, so only listed ones are taken. A copy of the reference is left out.
 */
export async function correctProgramsOf(task: Task, blobs: Blobs): Promise<Tree> {
  const withoutSpace = ({ blob }: TreeFile): string => blobs.read(blob).toString('latin1').replace(/\s/g, '');
  const references = [...task.folder, ...task.program].flatMap((entry) =>
    entry.kind === 'file' && entry.path === task.reference_file ? withoutSpace(entry) : [],
  );
  const programs: TreeFile[] = [];
  // The benchmark lists them under a folder in which they do not lie.
  for (const name of new Set(task.correct_files.map((path) => posix.basename(path)))) {
    const file = findInside(task.root, 'base', task.subject, CORRECT_FOLDER, name);
    if (file !== null) programs.push(await copyOf(blobs, name, file));
  }
  return programs.filter((program) => !references.includes(withoutSpace(program)));
}
