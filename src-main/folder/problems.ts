import { isAbsolute, relative, sep } from 'node:path';
import { codeOf, InputError, type Problem } from '../lib/index.ts';
import { MIB } from '../model/index.ts';

const CANNOT_BE_READ = 'This cannot be read';
const UNREADABLE = new Map([
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['ENOENT', 'it is not there, or its name is not UTF-8'],
  ['EISDIR', 'it is a folder'],
  ['ENOTDIR', 'it is not a folder'],
  ['ELOOP', 'its symbolic links form a loop'],
  ['ENAMETOOLONG', 'its path is too long'],
]);

function shownPath(file: string, root: string): string {
  const inside = isAbsolute(file) ? relative(root, file) : file;
  return inside === '' || inside.split(sep)[0] === '..' ? file : inside.split(sep).join('/');
}

/** Readers name files by their whole path; people see them from the competition folder. */
export function relativeProblem(problem: Problem, root: string): Problem {
  return { ...problem, file: problem.file === null ? null : shownPath(problem.file, root) };
}

/** What is wrong with the input under `folder`. Anything else, such as a full disk under the store, is thrown on. */
export function problemOf(error: unknown, folder: string): Problem {
  if (error instanceof InputError) return error.problem;
  const why = UNREADABLE.get(codeOf(error) ?? '');
  const file = error instanceof Error && 'path' in error && typeof error.path === 'string' ? error.path : null;
  if (why === undefined || file === null) throw error;
  const [step] = relative(folder, file).split(sep);
  if (step === '..' || step === '.patchcourt') throw error;
  return { file, line: null, cause: `${CANNOT_BE_READ}: ${why}.`, cure: 'Mend it or take it out.' };
}

/** Whether the system refused a file, as opposed to a reader. */
export function isUnreadable({ cause }: Problem): boolean {
  return cause.startsWith(CANNOT_BE_READ);
}

export function describeSize(bytes: number): string {
  if (bytes < MIB) return `${Math.ceil(bytes / 1024)} KiB`;
  return bytes < 1024 * MIB ? `${Math.ceil(bytes / MIB)} MiB` : `${Number((bytes / 1024 / MIB).toFixed(1))} GiB`;
}
