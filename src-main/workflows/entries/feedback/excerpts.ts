import { unlessLost } from '../../../calibration/index.ts';
import { findFirstError, LogFile } from '../../../formats/log/index.ts';
import type { Hash } from '../../../lib/index.ts';
import type { Blobs } from '../../../model/index.ts';
import type { PatchFeedback } from './types.ts';

const EXCERPT_BYTES = 64 * 1024;
const LINES_BEFORE = 2;
const LINES_AFTER = 6;

/** Null for a blob that is lost, since the verdict can be told without it. */
export function readEvidence(blobs: Blobs, blob: Hash | null | undefined): Buffer | null {
  return blob ? unlessLost(() => blobs.read(blob)) : null;
}

export function endOf(log: Buffer | null): string | null {
  return log && log.subarray(-EXCERPT_BYTES).toString('utf8');
}

export function startOf(diff: Buffer | null): string | null {
  return (
    diff && diff.toString('utf8', 0, EXCERPT_BYTES) + (diff.length > EXCERPT_BYTES ? '\n[The rest is left out.]' : '')
  );
}

export async function firstErrorOf(bytes: Buffer): Promise<PatchFeedback['first_error']> {
  const log = new LogFile({
    problem: null,
    read: (into, offset) => Promise.resolve(bytes.subarray(offset).copy(into)),
    close: () => Promise.resolve(),
  });
  const error = await findFirstError(log);
  if (error === null) return null;
  const linesAt = async (from: number, count: number): Promise<string[]> =>
    count === 0 ? [] : (await log.rows(from, count)).map(({ text }) => text);
  const before = Math.min(LINES_BEFORE, error.row);
  return {
    line: error.line,
    before: await linesAt(error.row - before, before),
    text: error.text,
    after: await linesAt(error.row + 1, LINES_AFTER),
  };
}
