import { posix } from 'node:path';
import { z } from 'zod';
import { conformJson, identifier, insidePath, isFolder, isLitter, readTree } from '../../../folder/index.ts';
import { InputError } from '../../../lib/index.ts';
import { listOf, numeric, type Blobs, type Tree, type TreeEntry } from '../../../model/index.ts';
import { findInside, requireInside } from '../source-files.ts';
import { readTarball, subtree, unwrapTree } from '../tarball.ts';

const path = z.string().transform((written) => insidePath(written) ?? written);
const optionalPath = path.optional().catch(undefined);
const paths = listOf(path).default([]);
const word = z.string().trim().toLowerCase().catch('');

/** One element of meta-data.json. Its lists and counts of tests are not trusted: `check` finds what fails. */
export const taskSchema = z.object({
  subject: identifier,
  bug_id: identifier,
  language: word,
  test_framework: word,
  source_file: optionalPath,
  reference_file: optionalPath,
  bug_description: optionalPath,
  extra_files: paths,
  correct_files: paths,
  line_numbers: listOf(numeric(z.int().positive())).catch([]),
  src: z.object({ root_abspath: z.string() }).optional().catch(undefined),
  test_timeout: numeric(z.number().nonnegative())
    .default(0)
    .transform((seconds) => seconds || 10),
});

export interface TaskFolder extends z.infer<typeof taskSchema> {
  /** Its element of meta-data.json, with every key. */
  row: Record<string, unknown>;
  root: string;
  /** Everything in the task's folder. */
  folder: Tree;
}

/** A task whose program is in the benchmark. */
export interface Task extends TaskFolder {
  source_file: string;
  /** The program with its public tests, and maybe more, as the benchmark lays it out in `src`. */
  program: Tree;
  /** The program has a folder or an archive to itself, instead of lying among the task's other files. */
  isApart: boolean;
}

const IMPORTED = /^[ \t]*(?:(?:from|import)\s+([\w.]+)|#\s*include\s*"([^"]+)")|require\(['"](\.[^'"]+)['"]\)/gm;

/** `file` is the meta-data.json that has the row. */
export async function readTaskFolder(root: string, row: unknown, file: string, blobs: Blobs): Promise<TaskFolder> {
  const meta = conformJson(row, taskSchema, file);
  const tree = await readTree(requireInside(root, meta.subject, meta.bug_id), blobs, { skip: isLitter });
  const folder = tree.map((entry) => ({ ...entry, timeRank: 0 }));
  return { ...meta, row: z.record(z.string(), z.unknown()).parse(row), root, folder };
}

export async function readTask(meta: TaskFolder, blobs: Blobs): Promise<Task> {
  const { root, folder } = meta;
  const place = requireInside(root, meta.subject, meta.bug_id);
  const archive = findInside(place, 'src.tar.gz');
  const own =
    archive !== null && !isFolder(archive) ? unwrapTree(await readTarball(archive, blobs)) : subtree(folder, 'src');
  for (const [program, isApart] of [
    [own, true],
    [folder, false],
  ] as const) {
    const wanted = [meta.source_file, meta.source_file?.replace(/^src\//, '')];
    const found = program.find((entry) => entry.kind === 'file' && wanted.includes(entry.path));
    if (found !== undefined) return { ...meta, source_file: found.path, program, isApart };
  }
  if (own.length === 0 && findInside(place, 'setup_subject') !== null) {
    throw new InputError(
      'Its source is not in the benchmark: setup_subject fetches it from the network, and names no git repository.',
      'Write this case yourself.',
    );
  }
  throw new InputError(
    `Its source_file ${meta.source_file ?? 'is not given, or'} is missing.`,
    'Correct meta-data.json.',
  );
}

function isSecret(task: Task, { path }: TreeEntry): boolean {
  if (path === task.source_file) return false;
  const name = posix.basename(path);
  const solutions = [task.reference_file ?? '', ...task.correct_files].map((file) => posix.basename(file));
  return (
    solutions.includes(name) ||
    /(^|\/)(private[-_]|(dev-patch|patches)\/|reference\.|correct_)|_correct\.\w+$/i.test(path)
  );
}

function importsOf(entries: Tree, blobs: Blobs): string[] {
  return entries.flatMap((entry) => {
    const text = entry.kind === 'file' ? blobs.read(entry.blob).toString() : '';
    return [...text.matchAll(IMPORTED)].map(([, module, header, required = '']) => {
      if (module !== undefined) return `${module.replaceAll('.', '/')}.py`;
      return posix.join(posix.dirname(entry.path), header ?? required.replace(/(\.js)?$/, '.js'));
    });
  });
}

/**
 * What teams get. A task's folder also holds its private tests and correct solutions under any name, so from
 * there only what the task lists, or its program and tests import, is taken.
 */
export function sourceOf(task: Task, tests: Tree, blobs: Blobs): Tree {
  const testPaths = new Set(tests.map(({ path }) => path));
  const open = task.program.filter((entry) => !isSecret(task, entry) && !testPaths.has(entry.path));
  const description = task.folder.filter((entry) => entry.path === task.bug_description && !isSecret(task, entry));
  const wanted = new Set([task.source_file, ...task.extra_files, ...importsOf(tests, blobs)]);
  let taken: Tree = [];
  for (let before = -1; taken.length > before;) {
    before = taken.length;
    taken = open.filter(({ path }) => task.isApart || wanted.has(path));
    if (!task.isApart) for (const path of importsOf(taken, blobs)) wanted.add(path);
  }
  return [...taken, ...description.filter((entry) => !taken.some(({ path }) => path === entry.path))];
}
