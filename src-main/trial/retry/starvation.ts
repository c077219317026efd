import { OrganizerFault, type Hash } from '../../lib/index.ts';
import type { Setback } from './run-tries.ts';

export const OVERLOADED = 'machine-overloaded';

// The kernel counts idle time in hundredths of a second, so the evidence is no finer than this.
const ENOUGH_OF_THE_LIMIT = 0.98;

export const CURE = "Stop other programs on the engine's machine, and run again.";

/** Code ran past its limit, and that proves nothing about the code. */
export class Starved extends OrganizerFault {
  readonly isMeasured: boolean;
  readonly log: Hash | undefined;

  /** `lostShare` is null if the kernel's counters could not be read. */
  constructor(subject: string, lostShare: number | null, log?: Hash) {
    super(OVERLOADED, `${describeLoss(subject, lostShare)} ${CURE}`);
    this.isMeasured = lostShare !== null;
    this.log = log;
  }
}

export type FailedTry = Omit<Setback, 'cause'>;

/** Code failed without its CPU, and is to be tried again alone. `failedTry` is what is stored of the try. */
export class StarvedFailure extends OrganizerFault {
  readonly failedTry: FailedTry;

  constructor(failedTry: FailedTry) {
    super(OVERLOADED, `The code under test failed while other work on the machine took its time. ${CURE}`);
    this.failedTry = failedTry;
  }
}

export function describeLoss(subject: string, lostShare: number | null): string {
  return lostShare === null
    ? `${subject} ran past its limit, and the kernel did not show whether it had the CPU.`
    : `${subject} ran past its limit while other work on the machine took ${Math.ceil(100 * lostShare)}% of its time.`;
}

/** Whether code that ran for `seconds` had its whole limit, apart from the time that it lost to other work. */
export function hadItsTime(seconds: number, lostShare: number, limitSeconds: number): boolean {
  return seconds * (1 - lostShare) >= ENOUGH_OF_THE_LIMIT * limitSeconds;
}
