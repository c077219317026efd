import { OrganizerFault, type Hash } from '../../lib/index.ts';

export const OVERLOADED = 'machine-overloaded';

// The kernel counts idle time in hundredths of a second, so the evidence is no finer than this.
const ENOUGH_OF_THE_LIMIT = 0.98;

const LATE = 'ran past its limit';

/** Code ran past its limit or failed, and that proves nothing about the code. */
export class Starved extends OrganizerFault {
  readonly isMeasured: boolean;
  readonly log: Hash | undefined;

  /** `lostShare` is null if the kernel's counters could not be read. */
  constructor(subject: string, lostShare: number | null, log?: Hash, ending: string = LATE) {
    const cure = "Stop other programs on the engine's machine, and run again.";
    super(OVERLOADED, `${describeLoss(subject, lostShare, ending)} ${cure}`);
    this.isMeasured = lostShare !== null;
    this.log = log;
  }
}

export function describeLoss(subject: string, lostShare: number | null, ending: string = LATE): string {
  return lostShare === null
    ? `${subject} ${ending}, and the kernel did not show whether it had the CPU.`
    : `${subject} ${ending} while other work on the machine took ${Math.ceil(100 * lostShare)}% of its time.`;
}

/** Whether code that ran for `seconds` had its whole limit, apart from the time that it lost to other work. */
export function hadItsTime(seconds: number, lostShare: number, limitSeconds: number): boolean {
  return seconds * (1 - lostShare) >= ENOUGH_OF_THE_LIMIT * limitSeconds;
}
