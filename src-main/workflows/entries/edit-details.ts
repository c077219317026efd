import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkSelection, finalVersions, type Competition } from '../../competition/index.ts';
import {
  editYamlFile,
  findDetailsOfVersion,
  findEditedDetails,
  findYaml,
  listFoldersIn,
  MAX_YAML_BYTES,
  problemOf,
  readEntrySettings,
  readText,
  relativeProblem,
  replaceKeepingOld,
  retypeFile,
  withDraft,
  type Child,
  type YamlEdit,
} from '../../folder/index.ts';
import { InputError, move, type Problem } from '../../lib/index.ts';
import type { EntrySettings } from '../../model/index.ts';
import { withFreezeLock } from '../../store/index.ts';

/** Only what the organizer changed. An empty text or list removes the setting. */
export interface DetailChanges {
  name?: string;
  members?: string[];
  tracks?: string[];
  disclosures?: Record<string, string>;
}

export interface EntryDetails {
  settings: EntrySettings;
  /** The disclosures that the rules ask for. */
  required: string[];
  /** Set if entry.yaml cannot be read as settings, so that it must be mended as text. */
  broken: { problem: Problem; text: string } | null;
}

/** The file that gives a team's details now, and where edited ones go. A version itself is never changed. */
async function locate(competition: Competition, team: string): Promise<{ file: Child | null; target: string }> {
  const { roster, folder, frozen } = await competition.reading();
  if (frozen !== null) throw new InputError('The entries are frozen.', 'None can be changed now.');
  checkSelection(roster, { teams: [team] });
  const final = finalVersions(roster.rules, folder.versions, competition.store.journal.all()).get(team);
  if (final !== undefined) {
    const version = join(competition.folder, final.folder);
    return { file: findDetailsOfVersion(version), target: findEditedDetails(version)?.path ?? `${version}.entry.yaml` };
  }
  const entry = listFoldersIn(competition.folder, 'entries').find(({ name }) => name === team);
  if (entry === undefined) throw new InputError(`The folder of ${team} is gone.`, 'Choose a team from the list.');
  const file = findYaml(entry.path, 'entry');
  return { file, target: file?.path ?? join(entry.path, 'entry.yaml') };
}

/** Null for a file that is not text, and for a link, which could point at anything. */
function textOf(file: Child | null): string | null {
  try {
    return file?.kind === 'file' ? readText(file.path, MAX_YAML_BYTES) : null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

export async function readDetails(competition: Competition, team: string): Promise<EntryDetails> {
  const [{ file }, { rules }] = [await locate(competition, team), await competition.roster()];
  const required = rules.reproducibility.disclosures;
  try {
    return { settings: readEntrySettings(file, rules), required, broken: null };
  } catch (error) {
    const problem = relativeProblem(problemOf(error, competition.folder), competition.folder);
    return { settings: readEntrySettings(null, rules), required, broken: { problem, text: textOf(file) ?? '' } };
  }
}

function editsOf({ disclosures = {}, ...settings }: DetailChanges): YamlEdit[] {
  const edit = (path: string[], value: string | string[]): YamlEdit => ({
    path,
    value: value.length > 0 ? value : null,
  });
  return [
    ...Object.entries(settings).map(([key, value]) => edit([key], value)),
    ...Object.entries(disclosures).map(([key, value]) => edit(['disclosures', key], value)),
  ];
}

async function saveDetails(competition: Competition, team: string, edit: DetailChanges | string): Promise<void> {
  const { folder: root } = competition;
  const { rules } = await competition.refresh();
  const { file, target } = await locate(competition, team);
  await withDraft(root, (draft) => {
    const path = join(draft, 'entry.yaml');
    const isText = file !== null && textOf(file) !== null;
    if (isText) copyFileSync(file.path, path);
    else writeFileSync(path, '');
    if (typeof edit === 'string') retypeFile(path, edit);
    else editYamlFile(path, editsOf(edit));
    try {
      readEntrySettings({ name: 'entry.yaml', path, kind: 'file' }, rules);
    } catch (error) {
      const problem = relativeProblem(problemOf(error, draft), draft);
      throw new InputError(problem.cause, problem.cure, { ...problem, field: 'entry.yaml' });
    }
    if (!isText && existsSync(target)) replaceKeepingOld(root, path, target, `${team}-entry.yaml`);
    else move(path, target);
    return Promise.resolve();
  });
}

/** Saves changed settings, or the whole text of entry.yaml. Details that could not be read back are refused. */
export function editDetails(competition: Competition, team: string, edit: DetailChanges | string): Promise<void> {
  return withFreezeLock(competition.store.folder, 'intake', {}, () => saveDetails(competition, team, edit));
}
