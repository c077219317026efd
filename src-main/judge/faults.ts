import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, messageOf, OrganizerFault } from '../model/errors.ts';

const RETRY_AFTER_MS = [250, 2000];
// Only the organizer can mend these, so trying again would just be slower.
const LASTING = new Set(['needs-docker', 'no-emulator', 'broken-case', 'checksum-mismatch']);

/** Null for anything else, which is a bug. */
export function asOrganizerFault(error: unknown): OrganizerFault | null {
  if (error instanceof OrganizerFault) return error;
  if (!['ENOSPC', 'EDQUOT', 'SQLITE_FULL'].includes(codeOf(error) ?? '')) return null;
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
