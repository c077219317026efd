import { hashValue, InputError, type Hash, type Problem } from '../../lib/index.ts';
import { hashTree, readJson, utcMoment, type Blobs, type EntryVersion } from '../../model/index.ts';
import { isFolder, isLitter, listChildren, listFoldersIn, nameKey, type Child } from '../files/names.ts';
import { readTree } from '../files/read-tree.ts';
import { readText } from '../files/saved-text.ts';
import { findYaml } from '../yaml/yaml-file.ts';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';

export const SUBMISSIONS_FOLDER = 'submissions';
export const RECEIPT_FILE = 'receipt.json';

const MOST_RECEIPT_BYTES = 65_536;
export const DAMAGE_CURE = 'Restore it, or remove its folder and add the version again.';
const receiptSchema = z.object({
  version: z.string(),
  received: utcMoment,
  files: z.string(),
  /** What the rules made of the version when it arrived. Protocol 1 left it out. */
  asReceived: z.object({ couldBeFinal: z.boolean(), tracks: z.array(z.string()) }).optional(),
  /** The tracks that it enters because it may hold patches for their hidden cases. */
  moreTracks: z.array(z.string()).optional(),
});

/** `version` is what the team was told; `files` shows that what lies beside the receipt has not changed. */
export type Receipt = z.infer<typeof receiptSchema>;

/** What is known of a version before its files are looked at. */
export type ListedVersion = Receipt & { hasDetails: boolean };

/** One version that `entry add` took in. */
export interface SubmittedVersion extends Omit<Receipt, 'files'> {
  team: string;
  /** Where it lies, from the competition's folder. */
  folder: string;
  entry: Pick<EntryVersion, 'hash' | 'settings' | 'tracks'>;
  /** The whole entry, for `loadEntry`. It lists every patch, and only a final version needs that list. */
  entryBlob: Hash;
  /** Why it cannot be final. */
  problem: Problem | null;
  /** It is no longer what was received, which is not the team's doing. */
  isDamaged: boolean;
}

/** Without the executable bits, which a clone on Windows loses. */
export async function hashVersionFolder(folder: string, blobs: Blobs): Promise<Hash> {
  const tree = await readTree(folder, blobs, { skip: (name, path) => path === RECEIPT_FILE || isLitter(name) });
  return hashValue(hashTree(tree.flatMap((entry) => (entry.kind === 'file' ? { ...entry, executable: false } : []))));
}

/** A version stays as it was received. If the organizer edits the details of `TEAM/2/`, they go in `TEAM/2.entry.yaml`. */
export function findEditedDetails(folder: string): Child | null {
  return findYaml(dirname(folder), `${basename(folder)}.entry`);
}

export function findDetailsOfVersion(folder: string): Child | null {
  return findEditedDetails(folder) ?? findYaml(folder, 'entry');
}

export function readReceipt(folder: string): Receipt {
  const file = join(folder, RECEIPT_FILE);
  try {
    return receiptSchema.parse(JSON.parse(readText(file, MOST_RECEIPT_BYTES)));
  } catch {
    throw new InputError('This receipt is missing or damaged.', DAMAGE_CURE, { file });
  }
}

export function loadEntry(blobs: Blobs, { entryBlob }: SubmittedVersion): EntryVersion {
  return readJson(blobs, entryBlob) as EntryVersion;
}

/** Lists the versions whose files changed after they were received. An older version may be counting in their place. */
export function damageOf(versions: readonly SubmittedVersion[]): { team: string; problem: Problem }[] {
  return versions.flatMap(({ team, problem, isDamaged }) => (isDamaged && problem !== null ? { team, problem } : []));
}

/** For whatever writes into entries/TEAM, which must not look as if it counted when it does not. */
export function checkEntryWouldCount(root: string, team: string, isFrozen: boolean): void {
  if (isFrozen) throw new InputError('The entries are frozen.', 'None can be added or changed now.');
  const teams = isFolder(root) ? listFoldersIn(root, SUBMISSIONS_FOLDER) : [];
  if (!teams.some(({ name, path }) => nameKey(name) === nameKey(team) && listChildren(path).length > 0)) return;
  throw new InputError(
    `${team} has versions in ${SUBMISSIONS_FOLDER}/, which take the place of its folder in entries/.`,
    'Take this in as a version, on the Phases screen or with `entry add`.',
  );
}
