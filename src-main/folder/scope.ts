import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { CasePlace } from '../model/index.ts';
import type { FileTable, FolderIndex } from '../store/index.ts';
import { readCaseSettings, salvagePlace } from './cases/case-settings.ts';
import type { ListedVersion, SubmittedVersion } from './entries/read-submissions.ts';
import type { Child } from './files/names.ts';
import { problemOf } from './problems.ts';
import { trackListOf, type TrackList } from './read-rules.ts';
import { findYaml } from './yaml/yaml-file.ts';

// The window may share this thread.
const CASES_AT_ONCE = 25;

/** The part of the folder that a command is about. */
export interface Scope {
  wantsCase(place: CasePlace): boolean;
  wantsTeam(team: string): boolean;
  /** Is asked about a wanted team's versions from the newest on. `newer` are those that it wanted so far. By default, all. */
  wantsVersion?(version: ListedVersion, newer: readonly SubmittedVersion[]): boolean;
}

/** Only the rules, and the name and track of each case. */
export const OUTLINE: Scope = { wantsCase: () => false, wantsTeam: () => false };

/** The cases that a selection can name. A broken case with no track may belong to any. */
export function scopeOfCases({ cases, tracks }: { cases?: readonly string[]; tracks?: readonly string[] }): Scope {
  const wantsCase = ({ id, track }: CasePlace): boolean =>
    (cases?.includes(id) ?? true) && (track === null || (tracks?.includes(track) ?? true));
  return { ...OUTLINE, wantsCase };
}

async function trackOf(folder: string, rules: TrackList, table: FileTable<string>): Promise<string | null> {
  try {
    // Listing each case's folder would double the time.
    const usual = join(folder, 'case.yaml');
    const file = existsSync(usual) ? usual : findYaml(folder, 'case')?.path;
    return file === undefined ? null : await table.remember(file, () => readCaseSettings(file, rules).value.track);
  } catch (error) {
    // This throws on whatever is not the case's own fault.
    problemOf(error, folder);
    return salvagePlace(folder, rules).track;
  }
}

/** Looks only at each case.yaml. */
export function placeCases(members: readonly Child[], rules: TrackList, index: FolderIndex): Promise<CasePlace[]> {
  return index.withTable('tracks of cases', trackListOf(rules), async (table: FileTable<string>) => {
    const places: CasePlace[] = [];
    for (const { name, path } of members) {
      places.push({ id: name, track: await trackOf(path, rules, table) });
      if (places.length % CASES_AT_ONCE === 0) await setImmediate();
    }
    return places;
  });
}
