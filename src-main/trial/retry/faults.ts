import { codeOf, messageOf, OrganizerFault } from '../../lib/index.ts';
import { runTries, type TryContext } from './run-tries.ts';
import { OVERLOADED } from './starvation.ts';

// Waiting mends none of these, or they have had their own tries.
const LASTING = new Set([
  'needs-docker',
  'no-emulator',
  'broken-case',
  'checksum-mismatch',
  'damaged-blob',
  OVERLOADED,
  'judge-paused',
]);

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

/** Tries again after an organizer fault. */
export function retrying<Result>(context: TryContext, work: () => Promise<Result>): Promise<Result> {
  return runTries(context, work, {
    inError: (error) => {
      const fault = asOrganizerFault(error);
      if (fault === null || LASTING.has(fault.reason)) return null;
      return { cause: 'organizer-fault', failure: { reason: fault.reason, message: fault.message } };
    },
  });
}
