import { z } from 'zod';
import { INDEX_FOLDER } from '../folder-index/folder-index.ts';
import { FREEZE_LOCK_FILES } from '../freeze-locks.ts';
import { JUDGE_LOCK_FILES } from '../judge-lock.ts';
import { STATE_FOLDER } from '../store.ts';

// A backup is a gzipped tar that any tool can open: the description, the competition under FILES, and last the digest.

export const BACKUP_FORMAT = 1;
export const DESCRIPTION = 'backup.json';
export const FILES = 'competition/';
/** The SHA-256 of every name, link target and content before it, so that a cut or altered archive is noticed. */
export const DIGEST = 'digest';

export const DATABASE = `${STATE_FOLDER}/patchcourt.sqlite`;
export const REPLACED = `${STATE_FOLDER}/replaced`;
/** The reviewers' addresses. No backup holds them, so that a restore cannot bring a withdrawn address back. */
export const JURY_FOLDER = `${STATE_FOLDER}/jury`;
export const RESTORING = `${STATE_FOLDER}/restoring`;

export const descriptionSchema = z.object({
  format: z.int().positive(),
  patchcourt: z.string(),
  created_at: z.string(),
});
export type BackupDescription = z.infer<typeof descriptionSchema>;

const STAYING = new Set([
  '.git',
  JURY_FOLDER,
  REPLACED,
  RESTORING,
  // Teams write to these, and their owners and modes are part of how they are shared.
  'inbox',
  'outbox',
  ...[...Object.values(JUDGE_LOCK_FILES), ...FREEZE_LOCK_FILES].flatMap((name) => [
    `${STATE_FOLDER}/${name}`,
    `${STATE_FOLDER}/${name}-journal`,
  ]),
]);
const SCRATCH = new Set(['live', 'unpacked', 'blobs/drafts', INDEX_FOLDER].map((name) => `${STATE_FOLDER}/${name}`));

/** Belongs to the folder and not to its content, so a restore leaves it where it is. */
export function staysInPlace(path: string): boolean {
  return STAYING.has(path);
}

/** The database goes in as a copy made by SQLite: reading its files directly would also drop this process's locks. */
export function isLeftOut(path: string): boolean {
  return staysInPlace(path) || SCRATCH.has(path) || path.startsWith(DATABASE);
}

export function digestLine({ name, linkname }: { name: string; linkname?: string | null }): string {
  return JSON.stringify([name, linkname ?? '']);
}
