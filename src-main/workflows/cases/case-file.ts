import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Competition } from '../../competition/index.ts';
import {
  checkSeal,
  editYamlFile,
  editYamlText,
  findYaml,
  listFoldersIn,
  MAX_YAML_BYTES,
  readCaseSettings,
  readText,
  retypeFile,
  sealCase,
  withDraft,
} from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
import type { CaseSet } from '../../model/index.ts';

export function caseFolderOf(competition: Competition, id: string): string {
  const found = listFoldersIn(competition.folder, 'cases').find(({ name }) => name === id);
  if (found === undefined) throw new InputError(`There is no folder cases/${id}.`, 'Choose a case from the list.');
  return found.path;
}

/** A case's case.yaml as the folder holds it, which after a freeze may differ from the one that is judged. */
export function readCaseFile(folder: string): { path: string; text: string } {
  const file = findYaml(folder, 'case');
  return file === null
    ? { path: join(folder, 'case.yaml'), text: '' }
    : { path: file.path, text: readText(file.path, MAX_YAML_BYTES) };
}

/** Writes nothing if the settings are wrong, or if the file no longer holds `before`. */
export async function saveCaseFile(
  competition: Competition,
  edit: { case: string; before: string; text: string },
): Promise<void> {
  const { rules } = (await competition.reading()).folder.roster;
  await withDraft(competition.folder, (draft) => {
    writeFileSync(join(draft, 'case.yaml'), edit.text);
    try {
      return Promise.resolve(readCaseSettings(join(draft, 'case.yaml'), rules));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.problem.cause, error.problem.cure, { file: 'case.yaml', line: error.problem.line });
    }
  });
  const { path, text } = readCaseFile(caseFolderOf(competition, edit.case));
  if (text !== edit.before) throw new InputError('case.yaml has changed meanwhile.', 'Close this and edit it again.');
  retypeFile(path, edit.text);
  await competition.refresh();
}

/** The set is no part of a case's version, so results stay, and so does a seal that was intact. Returns how many moved. */
export async function moveCases(competition: Competition, ids: readonly string[], set: CaseSet): Promise<number> {
  const { roster, frozen } = await competition.reading();
  if (frozen !== null) throw new InputError('The cases are frozen.', 'To move one all the same, edit it and amend.');
  const edits = [{ path: ['set'], value: set }];
  const moves = ids.flatMap((id) => {
    const subject = roster.cases.find((each) => each.id === id);
    if (subject === undefined) throw new InputError(`The case "${id}" cannot be read.`, 'Mend it, or filter it out.');
    if (subject.settings.set === set) return [];
    const folder = caseFolderOf(competition, id);
    const { path, text } = readCaseFile(folder);
    // No case moves unless all of them can.
    editYamlText(text, edits);
    return { id, folder, path };
  });
  for (const { id, folder, path } of moves) {
    const { status } = await checkSeal(folder, competition.blobs, false);
    editYamlFile(path, edits);
    if (status === 'intact') await sealCase(competition.folder, id);
  }
  await competition.refresh();
  return moves.length;
}
