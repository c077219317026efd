import { setTimeout as sleep } from 'node:timers/promises';
import type { OrganizerFault } from '../../lib/index.ts';
import type { CallFailure } from './call-failure.ts';
import { modelUnavailable } from './provider.ts';

const FIRST_WAIT_SECONDS = 0.25;
const LONGEST_WAIT_SECONDS = 30;
const LONGEST_RETRY_AFTER_SECONDS = 600;
// Long enough for a limit that is counted by the minute to lift twice.
const RETRY_SECONDS = 120;
// A request that fails this often in a row, while the control request passes each time, is itself the cause.
const FAILURES_THAT_BLAME_THE_REQUEST = { malformed: 1, refused: 3, unclear: 5 };

/** The waits between the tries of one request. */
export class Backoff {
  private leftSeconds: number;
  private nextSeconds = FIRST_WAIT_SECONDS;
  private readonly signal: AbortSignal;

  constructor(signal: AbortSignal, retrySeconds: number = RETRY_SECONDS) {
    this.signal = signal;
    this.leftSeconds = retrySeconds;
  }

  /** False, at once, if there is to be no further try. */
  async wait({ retryAfterSeconds = 0 }: CallFailure): Promise<boolean> {
    if (this.leftSeconds <= 0 || retryAfterSeconds > LONGEST_RETRY_AFTER_SECONDS) return false;
    const seconds = Math.max(retryAfterSeconds, Math.min(this.nextSeconds, this.leftSeconds));
    this.leftSeconds -= seconds;
    this.nextSeconds = Math.min(2 * this.nextSeconds, LONGEST_WAIT_SECONDS);
    await sleep(seconds * 1000, undefined, { signal: this.signal });
    return true;
  }
}

export interface RetriedCall {
  tryOnce(): Promise<CallFailure | null>;
  control(): Promise<CallFailure | null>;
  backoff: Backoff;
  /** Whether the agent may have brought this lack of room about, by a flood of calls or by a huge request. */
  isProvoked(failure: CallFailure): boolean;
  /** Called whenever the provider is found to be at fault. */
  blameProvider(): void;
}

function faultOf(what: string, { status, said }: CallFailure): OrganizerFault {
  return modelUnavailable(`The model endpoint ${what} (${status}): ${said.slice(0, 300)}`);
}

function mayPass({ kind }: CallFailure): boolean {
  return kind === 'busy' || kind === 'unclear';
}

/** Throws the organizer's fault unless the control request passes in the end. */
export async function requireControl({ control, backoff }: Pick<RetriedCall, 'control' | 'backoff'>): Promise<void> {
  for (let failure = await control(); failure !== null; failure = await control()) {
    if (!mayPass(failure) || !(await backoff.wait(failure))) {
      throw faultOf("fails the judge's own request too", failure);
    }
  }
}

/**
 * Tries a failed call again. Returns null once it is answered, or the failure if the request is to blame. Throws the
 * organizer's fault if the provider is to blame and does not recover.
 */
export async function retry(call: RetriedCall, first: CallFailure): Promise<CallFailure | null> {
  let [failuresAlone, wasProvoked] = [0, false];
  for (let failure: CallFailure | null = first; failure !== null; failure = await call.tryOnce()) {
    if (failure.kind === 'busy') {
      // No control request can clear the provider: under a limit on tokens, a small request passes and a real one fails.
      wasProvoked = call.isProvoked(failure);
      if (!wasProvoked) call.blameProvider();
      if (await call.backoff.wait(failure)) continue;
      if (!wasProvoked) throw faultOf('still has no room for a call, after the gateway tried again', failure);
      await requireControl(call);
      return failure;
    }
    const control = await call.control();
    if (control === null) {
      failuresAlone += 1;
      const isSettled = failuresAlone >= FAILURES_THAT_BLAME_THE_REQUEST[failure.kind];
      if (isSettled || !(await call.backoff.wait(failure))) return failure;
      continue;
    }
    failuresAlone = 0;
    wasProvoked = control.kind === 'busy' && call.isProvoked(control);
    if (!wasProvoked) call.blameProvider();
    if (!mayPass(control) || !(await call.backoff.wait(control))) {
      throw faultOf("fails the judge's own request too", control);
    }
  }
  // The very same request has now passed.
  if (!wasProvoked) call.blameProvider();
  return null;
}
