import { lstatSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { compareText, InputError, type Hash, type Problem } from '../../lib/index.ts';
import { putJson, type Blobs, type TreeRef } from '../../model/index.ts';
import type { FolderIndex } from '../../store/index.ts';
import { listFoldersIn } from '../files/names.ts';
import { FOLLOWED_IN_ENTRY, hashEntryContext, isLastingEntry } from '../parts.ts';
import { problemOf, relativeProblem } from '../problems.ts';
import type { Scope } from '../scope.ts';
import { readEntry, type EntryContext } from './read-entry.ts';
import {
  DAMAGE_CURE,
  findDetailsOfVersion,
  findEditedDetails,
  hashVersionFolder,
  readReceipt,
  SUBMISSIONS_FOLDER,
  type Receipt,
  type SubmittedVersion,
} from './read-submissions.ts';

export interface VersionsContext extends Omit<EntryContext, 'team' | 'details'> {
  index: FolderIndex;
  /** Null for an agent that is fit to run. */
  checkAgent: (blobs: Blobs, files: TreeRef) => Problem | null;
  scope?: Scope;
}

interface Read {
  version: SubmittedVersion;
  isLasting: boolean;
}

/** A damaged receipt is reported where the version's files are checked against it. */
function moreTracksOf(folder: string): string[] | undefined {
  try {
    return readReceipt(folder).moreTracks;
  } catch {
    return undefined;
  }
}

async function readVersion(folder: string, context: VersionsContext & EntryContext, blobs: Blobs): Promise<Read> {
  const { root, team } = context;
  const whole = await readEntry(folder, { ...context, moreTracks: moreTracksOf(folder) }, blobs);
  const { hash, settings, tracks, submission } = whole;
  const read = {
    team,
    folder: relative(root, folder),
    entry: { hash, settings, tracks },
    entryBlob: putJson(blobs, whole),
  };
  let receipt: Omit<Receipt, 'files'> = { version: hash, received: lstatSync(folder).mtime.toISOString() };
  try {
    const { files, ...told } = readReceipt(folder);
    receipt = told;
    if (files !== (await hashVersionFolder(folder, blobs))) {
      throw new InputError('This version has changed since it was received.', DAMAGE_CURE, { file: folder });
    }
  } catch (error) {
    const problem = relativeProblem(problemOf(error, folder), root);
    return { version: { ...receipt, ...read, problem, isDamaged: true }, isLasting: false };
  }
  const ofAgent = submission.kind === 'agent' ? context.checkAgent(blobs, submission.files) : null;
  const problem = submission.kind === 'broken' ? submission.problem : ofAgent;
  return { version: { ...receipt, ...read, problem, isDamaged: false }, isLasting: isLastingEntry(whole) };
}

/** Asks the scope about each version, the newest first. A version with no sound receipt is always read. */
async function readWanted(
  folders: readonly string[],
  scope: Scope,
  read: (folder: string) => Promise<SubmittedVersion>,
): Promise<SubmittedVersion[]> {
  const listed = folders.map((folder) => {
    try {
      return { folder, known: { ...readReceipt(folder), hasDetails: findDetailsOfVersion(folder) !== null } };
    } catch {
      return { folder, known: null };
    }
  });
  listed.sort((a, b) => compareText(a.known?.received ?? '', b.known?.received ?? ''));
  const newer: SubmittedVersion[] = [];
  for (const { folder, known } of listed.reverse())
    if (known === null || scope.wantsVersion?.(known, newer) !== false) newer.push(await read(folder));
  return newer.reverse();
}

/** Every version in submissions/TEAM/, or those of the scope, oldest first. */
export async function readVersions(context: VersionsContext): Promise<SubmittedVersion[]> {
  const { root, index, scope } = context;
  const versions: SubmittedVersion[] = [];
  let shared: Hash | undefined;
  for (const { name: team, path } of listFoldersIn(root, SUBMISSIONS_FOLDER)) {
    if (scope?.wantsTeam(team) === false) continue;
    const read = async (folder: string): Promise<SubmittedVersion> => {
      await setImmediate();
      const details = findEditedDetails(folder);
      const { version } = await index.remember<Read>(
        {
          paths: details === null ? [folder] : [folder, details.path],
          follows: FOLLOWED_IN_ENTRY,
          context: [(shared ??= hashEntryContext(context)), details?.kind],
          isLasting: ({ isLasting }) => isLasting,
          keyBlobs: (known) => [known.version.entryBlob],
        },
        (blobs) => readVersion(folder, { ...context, team, details }, blobs),
      );
      return version;
    };
    const folders = listFoldersIn(join(path, '..'), team).map((version) => version.path);
    if (scope?.wantsVersion) versions.push(...(await readWanted(folders, scope, read)));
    else for (const folder of folders) versions.push(await read(folder));
  }
  return versions.sort((a, b) => compareText(a.received, b.received));
}
