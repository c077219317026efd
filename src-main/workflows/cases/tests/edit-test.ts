import { existsSync } from 'node:fs';
import type { Competition } from '../../../competition/index.ts';
import {
  isLitter,
  keepAside,
  listTree,
  MAX_YAML_BYTES,
  nameKey,
  readText,
  retypeFile,
  type KeptAside,
} from '../../../folder/index.ts';
import { InputError } from '../../../lib/index.ts';
import { kindOf, type SuiteName, type TestKindName } from '../../../model/index.ts';
import { afterChange, caseFolderOf, type CaseChange } from '../case-file.ts';
import { suiteFolderOf } from './suites.ts';

export interface TestAddress {
  case: string;
  suite: SuiteName;
  /** A `file` is one of a suite command's files, and its name is its path. */
  kind: TestKindName | 'file';
  name: string;
}

export interface TestFile {
  /** From the suite's folder. */
  path: string;
  /** Null for a file that is too large to type in, or is not text. */
  text: string | null;
}

/** The files of a suite, by the `nameKey` of their paths. */
export function listSuiteFiles(caseFolder: string, suite: SuiteName): Map<string, { path: string; file: string }> {
  const folder = suiteFolderOf(caseFolder, suite);
  const listed = existsSync(folder) ? listTree(folder, { skip: isLitter }) : [];
  return new Map(listed.flatMap((item) => (item.kind === 'file' ? [[nameKey(item.path), item] as const] : [])));
}

function findFiles(competition: Competition, test: TestAddress): { path: string; file: string }[] {
  const { suite, kind, name } = test;
  const files = listSuiteFiles(caseFolderOf(competition, test.case), suite);
  const extension = kind === 'file' ? undefined : kindOf({ kind }).file?.extension;
  const paths = kind === 'file' ? [name] : extension === undefined ? [] : [`${name}.${extension}`, `${name}.out`];
  const found = paths.flatMap((path) => files.get(nameKey(path)) ?? []);
  if (found.length === 0)
    throw new InputError(`The case's folder has no file of the test ${suite}/${name}.`, 'Choose another test.');
  return found;
}

function textOf(file: string): string | null {
  try {
    return readText(file, MAX_YAML_BYTES);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** A test as the folder holds it, which after a freeze may differ from the one that is judged. */
export function readTestFiles(competition: Competition, test: TestAddress): TestFile[] {
  return findFiles(competition, test).map(({ path, file }) => ({ path, text: textOf(file) }));
}

/** Writes nothing unless each file still holds its `before`. */
export async function saveTest(
  competition: Competition,
  test: TestAddress,
  edits: readonly { path: string; before: string; text: string }[],
): Promise<CaseChange> {
  const files = findFiles(competition, test);
  const writes = edits.map(({ path, before, text }) => {
    const file = files.find((each) => each.path === path)?.file;
    if (file === undefined || textOf(file) !== before)
      throw new InputError(`${path} has changed meanwhile.`, 'What you typed is kept. Compare it with the file.');
    return { file, text };
  });
  for (const { file, text } of writes) retypeFile(file, text);
  return afterChange(competition, caseFolderOf(competition, test.case));
}

export async function removeTest(
  competition: Competition,
  test: TestAddress,
): Promise<CaseChange & { kept: KeptAside }> {
  const files = findFiles(competition, test).map(({ file }) => file);
  const kept = keepAside(competition.folder, { kind: 'test', name: `${test.case}/${test.suite}/${test.name}` }, files);
  return { ...(await afterChange(competition, caseFolderOf(competition, test.case))), kept };
}
