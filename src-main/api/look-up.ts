import { z } from 'zod';
import type { Competition } from '../competition/index.ts';
import { InputError, type Hash } from '../lib/index.ts';

export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/);
export const wholeSchema = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);

export function pathOfBlob({ blobs }: Competition, blob: Hash): string {
  if (blobs.has(blob)) return blobs.path(blob);
  throw new InputError('This file is no longer stored.', 'Judge the result again to restore it.');
}
