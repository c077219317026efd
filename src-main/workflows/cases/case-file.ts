import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFrozen, type Competition } from '../../competition/index.ts';
import {
  checkSeal,
  editYamlFile,
  editYamlText,
  findChild,
  findYaml,
  listFoldersIn,
  MAX_YAML_BYTES,
  readCaseSettings,
  readText,
  retypeFile,
  sealCase,
  withDraft,
} from '../../folder/index.ts';
import { InputError, suggest } from '../../lib/index.ts';
import type { CaseSet, CaseSettings } from '../../model/index.ts';

/** What a change to a case's files means for the judging. */
export interface CaseChange {
  /** The case has checksums, which no longer match until it is sealed again. */
  unsealed: boolean;
  /** The competition is frozen, so the change counts only after an amendment. */
  frozen: boolean;
}

export function caseFolderOf(competition: Competition, id: string): string {
  const folders = listFoldersIn(competition.folder, 'cases');
  const found = folders.find(({ name }) => name === id);
  if (found !== undefined) return found.path;
  const ids = folders.map(({ name }) => name);
  throw new InputError(`There is no case "${id}".`, suggest(id, ids));
}

/** Reads the folder again. A seal is never renewed here: only a check that passes may do that. */
export async function afterChange(competition: Competition, caseFolder: string): Promise<CaseChange> {
  await competition.refresh();
  return { unsealed: findChild(caseFolder, 'checksums.sha256') !== null, frozen: isFrozen(competition.store) };
}

/** A case's case.yaml as the folder holds it, which after a freeze may differ from the one that is judged. */
export function readCaseFile(folder: string): { path: string; text: string } {
  const file = findYaml(folder, 'case');
  return file === null
    ? { path: join(folder, 'case.yaml'), text: '' }
    : { path: file.path, text: readText(file.path, MAX_YAML_BYTES) };
}

/** Reads the text of a case.yaml. A mistake is placed on its line of `file`, or with no file at its field of a form. */
export async function checkCaseSettings(
  competition: Competition,
  text: string,
  file: string | null,
): Promise<CaseSettings> {
  const { rules } = (await competition.reading()).folder.roster;
  return withDraft(competition.folder, (draft) => {
    writeFileSync(join(draft, 'case.yaml'), text);
    try {
      return Promise.resolve(readCaseSettings(join(draft, 'case.yaml'), rules).value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { cause, cure, line } = error.problem;
      throw new InputError(cause, cure, file === null ? { field: error.field } : { file, line, field: file });
    }
  });
}

/** Writes nothing if the settings are wrong, or if the file no longer holds `before`. */
export async function saveCaseFile(
  competition: Competition,
  edit: { case: string; before: string; text: string },
): Promise<CaseChange> {
  await checkCaseSettings(competition, edit.text, 'case.yaml');
  const folder = caseFolderOf(competition, edit.case);
  const { path, text } = readCaseFile(folder);
  if (text !== edit.before)
    throw new InputError('case.yaml has changed meanwhile.', 'What you typed is kept. Compare it with the file.');
  retypeFile(path, edit.text);
  return afterChange(competition, folder);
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
