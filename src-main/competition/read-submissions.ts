import { join, relative } from 'node:path';
import { z } from 'zod';
import type { Blobs } from '../model/blobs.ts';
import { InputError, type Problem } from '../model/errors.ts';
import { hashValue, type Hash } from '../model/hash.ts';
import { compareText } from '../model/order.ts';
import type { EntryVersion, Roster } from '../model/roster.ts';
import { hashTree } from '../model/tree.ts';
import { isLitter, listFoldersIn } from './names.ts';
import { problemOf, relativeProblem } from './problems.ts';
import { readEntry } from './read-entry.ts';
import { readTree } from './read-tree.ts';
import { readText } from './saved-text.ts';

export const SUBMISSIONS_FOLDER = 'submissions';
export const RECEIPT_FILE = 'receipt.json';

const receiptSchema = z.object({ version: z.string(), received: z.iso.datetime(), files: z.string() });

/** `version` is what the team was told; `files` shows that what lies beside the receipt has not changed. */
export type Receipt = z.infer<typeof receiptSchema>;

/** One version that `entry add` took in. */
export interface SubmittedVersion extends Omit<Receipt, 'files'> {
  team: string;
  entry: EntryVersion;
  /** Why it cannot be final. */
  problem: Problem | null;
}

/** Without the executable bits, which a clone on Windows loses. */
export async function hashVersionFolder(folder: string, blobs: Blobs): Promise<Hash> {
  const tree = await readTree(folder, blobs, { skip: (name, path) => path === RECEIPT_FILE || isLitter(name) });
  return hashValue(hashTree(tree.flatMap((entry) => (entry.kind === 'file' ? { ...entry, executable: false } : []))));
}

function readReceipt(root: string, folder: string): Receipt {
  const file = join(folder, RECEIPT_FILE);
  try {
    return receiptSchema.parse(JSON.parse(readText(file, 4096)));
  } catch {
    throw new InputError('This receipt is missing or damaged.', 'Restore it, or add the version again.', {
      file: relative(root, file),
    });
  }
}

async function readVersion(
  root: string,
  folder: string,
  team: string,
  roster: Roster,
  blobs: Blobs,
): Promise<SubmittedVersion> {
  const entry = await readEntry(folder, { ...roster, team, root }, blobs);
  try {
    const { files, ...receipt } = readReceipt(root, folder);
    if (files !== (await hashVersionFolder(folder, blobs))) {
      throw new InputError('This version has changed since it was received.', 'Restore its files.', { file: folder });
    }
    return { ...receipt, team, entry, problem: entry.submission.kind === 'broken' ? entry.submission.problem : null };
  } catch (error) {
    // Passing over it would quietly judge an older version in its place.
    const problem = relativeProblem(problemOf(error, folder), root);
    throw new InputError(problem.cause, problem.cure, problem);
  }
}

/** Every version in submissions/TEAM/, oldest first. */
export async function readSubmissions(root: string, roster: Roster, blobs: Blobs): Promise<SubmittedVersion[]> {
  const versions: SubmittedVersion[] = [];
  for (const team of listFoldersIn(root, SUBMISSIONS_FOLDER)) {
    for (const { path } of listFoldersIn(join(team.path, '..'), team.name)) {
      versions.push(await readVersion(root, path, team.name, roster, blobs));
    }
  }
  return versions.sort((a, b) => compareText(a.received, b.received));
}
