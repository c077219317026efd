import { z } from 'zod';
import { conformJson, insidePath, plainText } from '../../../../folder/index.ts';
import { InputError } from '../../../../lib/index.ts';
import { fileOf, listOf, type Blobs, type Tree } from '../../../../model/index.ts';
import type { TaskFolder } from '../task.ts';

const id = z.union([z.string(), z.number()]).transform((value) => String(value).trim());
const commit = id.pipe(z.string().regex(/^\w[\w./-]*$/, 'It does not name a commit.')).optional();
const path = z.string().refine((written) => insidePath(written) !== null, 'It leads out of the source.');

/** What meta-data.json adds for a task that clones its source. */
const clonedSchema = z.object({
  checkout_commit: commit,
  fix_commit: commit,
  build_system: z.string().trim().toLowerCase().catch(''),
  source_file_list: listOf(path).default([]),
  source_directory: path.default('src/main/java'),
  class_directory: path.default('target/classes'),
  failing_test: listOf(id).default([]),
  failing_test_identifiers: listOf(id).default([]),
  passing_test_identifiers: listOf(id).default([]),
  config_script: path.default('config_subject'),
  build_script: path.default('build_subject'),
  test_script: path.default('run_test'),
  pub_test_script: path.default('run_public_tests'),
  pvt_test_script: path.default('run_private_tests'),
});

export interface ClonedTask extends TaskFolder, z.infer<typeof clonedSchema> {
  /** What setup_subject clones. */
  url: string;
  usesMaven: boolean;
  blobs: Blobs;
}

export const SET_UP_SCRIPT = 'setup_subject';
/** The scripts look for the source in /experiment/BENCHMARK/SUBJECT/BUG_ID/src. */
const EXPERIMENT_FOLDER = /\/experiment(?:\/(?:\$\{\w+\}|\$?[\w.-]+)){3}/g;
const BESIDE_SCRIPT = /\$\{?script_dir\}?"?\/([\w.-]+)/g;
/** At any depth, since a script that names one file of a folder gets the whole folder. */
const SECRET = /(^|\/)(pvt|private|run_private|dev-patch|patches\/)/i;

/** Empty if the task has no such file. */
export function textOf(folder: Tree, name: string, blobs: Blobs): string {
  const entry = folder.find((each) => each.path === name);
  return entry?.kind === 'file' ? plainText(blobs.read(entry.blob)).toString() : '';
}

/** The address that a script's `git clone` names, directly or through a variable. */
function clonedUrl(script: string): string | null {
  const code = script.replace(/^\s*#.*/gm, '').replace(/["']/g, '');
  const expand = (word: string): string =>
    word.replace(
      /\$\{?(\w+)\}?/g,
      (_all, name: string) => new RegExp(`^\\s*${name}=(\\S*)`, 'm').exec(code)?.[1] ?? '',
    );
  const words = /\bgit clone (.*)/.exec(code)?.[1]?.split(/\s+/) ?? [];
  return words.map(expand).find((word) => /^([a-z]+:\/\/|\w+@)[\w.@:/~+-]+$/.test(word)) ?? null;
}

/** Null for a task that does not clone its source. `file` is its meta-data.json. */
export function asCloned(task: TaskFolder, file: string, blobs: Blobs): ClonedTask | null {
  const url = clonedUrl(textOf(task.folder, SET_UP_SCRIPT, blobs));
  if (url === null) return null;
  const meta = conformJson(task.row, clonedSchema, file);
  const source_file_list = [...new Set([...meta.source_file_list, ...(task.source_file ? [task.source_file] : [])])];
  return { ...task, ...meta, source_file_list, url, usesMaven: meta.build_system === 'maven', blobs };
}

/** The task's files, with its scripts pointed at $PATCHCOURT_TASK, the folder around the source in a sandbox. */
export function relocated({ folder, blobs }: Pick<ClonedTask, 'folder' | 'blobs'>): Tree {
  return folder.map((entry) => {
    if (entry.kind !== 'file' || entry.path.includes('/')) return entry;
    const text = textOf(folder, entry.path, blobs);
    if (!text.startsWith('#!') && !/(test-cases|_subject)$|^run_/.test(entry.path)) return entry;
    return fileOf(blobs, entry.path, text.replace(EXPERIMENT_FOLDER, '$${PATCHCOURT_TASK}'), entry.executable);
  });
}

/** A script, and the files and folders that it names beside itself. */
export function scriptWithFiles(task: ClonedTask, script: string): Tree {
  if (textOf(task.folder, script, task.blobs) === '')
    throw new InputError(`Its ${script} is missing.`, 'Fetch the benchmark again, whole.');
  const names = new Set([script]);
  // The loop also visits the names that it adds.
  for (const name of names)
    for (const [, other = ''] of textOf(task.folder, name, task.blobs).matchAll(BESIDE_SCRIPT)) names.add(other);
  return relocated(task).filter((entry) => names.has(entry.path) || names.has(entry.path.split('/')[0] ?? ''));
}

/** As `scriptWithFiles`, for a script that teams get. */
export function publicScript(task: ClonedTask, script: string): Tree {
  const files = scriptWithFiles(task, script);
  const secret = files.find(({ path }) => SECRET.test(path) || (path === task.pvt_test_script && path !== script));
  if (secret === undefined) return files;
  throw new InputError(`Its ${script} reads ${secret.path}, which teams must not see.`, 'Write this case yourself.');
}
