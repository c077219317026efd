import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, messageOf, OrganizerFault } from '../../lib/index.ts';

const RETRY_AFTER_MS = [250, 2000];
// Waiting mends none of these, so trying again would just be slower.
const LASTING = new Set(['needs-docker', 'no-emulator', 'broken-case', 'checksum-mismatch', 'damaged-blob']);

/**
 * The error as an organizer fault, if it is one or comes from a full or failing disk. Null for any other error, which
 * is a bug.
 */
export function asOrganizerFault(error: unknown): OrganizerFault | null {
  if (error instanceof OrganizerFault) return error;
  const code = codeOf(error) ?? '';
  if (/^(EIO$|EROFS$|SQLITE_IOERR)/.test(code)) {
    const message = `The judge's disk is full or failing (${messageOf(error)}). Check it and run again.`;
    return new OrganizerFault('disk-error', message);
  }
  if (!['ENOSPC', 'EDQUOT', 'SQLITE_FULL'].includes(code)) return null;
  return new OrganizerFault(
    'disk-full',
    `The judge's disk is full (${messageOf(error)}). Free some room and run again.`,
  );
}

/** Tries twice more after an organizer fault. */
export async function retrying<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  for (const delayMs of RETRY_AFTER_MS) {
    try {
      return await work();
    } catch (error) {
      const fault = asOrganizerFault(error);
      if (fault === null || LASTING.has(fault.reason) || signal.aborted) throw error;
      await sleep(delayMs, undefined, { signal });
    }
  }
  return work();
}
