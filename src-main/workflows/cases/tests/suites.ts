import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join, posix, relative } from 'node:path';
import type { Competition } from '../../../competition/index.ts';
import { findChild, readCase, readTestSet, withDraft, type TestFolder } from '../../../folder/index.ts';
import { hashValue, InputError } from '../../../lib/index.ts';
import type { CaseVersion, SuiteName } from '../../../model/index.ts';

export interface Suite extends Pick<TestFolder, 'unanswered' | 'malformed'> {
  name: SuiteName;
  folder: string;
  tests: TestFolder['set']['tests'];
}

/** An input with no output makes a case broken, so the case is read without its tests. */
export async function readWithoutTests(competition: Competition, id: string, folder: string): Promise<CaseVersion> {
  await competition.refresh();
  const { rules, cases } = (await competition.reading()).current;
  const read =
    cases.find((version) => version.id === id) ??
    (await withDraft(competition.folder, async (draft) => {
      const filter = (path: string): boolean => !/^(tests|failure\.log.*)$/i.test(relative(folder, path));
      await cp(folder, draft, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true, filter });
      return readCase(draft, { id, rules, root: draft, isKit: false }, competition.blobs);
    }));
  if (!('problem' in read)) return read;
  const { cause, cure, file, line } = read.problem;
  throw new InputError(cause, cure, { file: posix.join('cases', id, file ?? ''), line });
}

/** The reference runs for a while, and its outputs are no oracle for a case that was edited meanwhile. */
export async function checkUnchanged(competition: Competition, version: CaseVersion, folder: string): Promise<void> {
  const oracleOf = ({ settings, source, extras, reference }: CaseVersion): string =>
    hashValue({ settings, source: source.content, extras: extras.content, reference });
  if (oracleOf(await readWithoutTests(competition, version.id, folder)) !== oracleOf(version))
    throw new InputError('The case was changed while its reference ran.', 'Try again.');
}

/** However it is spelled on disk. It need not exist. */
export function suiteFolderOf(caseFolder: string, name: SuiteName): string {
  const parent = findChild(caseFolder, 'tests');
  return (parent && findChild(parent.path, name)?.path) ?? join(parent?.path ?? join(caseFolder, 'tests'), name);
}

export async function readSuite(
  competition: Competition,
  version: CaseVersion,
  caseFolder: string,
  name: SuiteName,
): Promise<Suite> {
  const folder = suiteFolderOf(caseFolder, name);
  if (!existsSync(folder)) return { name, folder, tests: [], unanswered: [], malformed: [] };
  const { set, unanswered, malformed } = await readTestSet(folder, competition.blobs, version.settings);
  return { name, folder, tests: set.tests, unanswered, malformed };
}
