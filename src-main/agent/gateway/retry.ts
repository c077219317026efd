import { setTimeout as sleep } from 'node:timers/promises';
import type { OrganizerFault } from '../../lib/index.ts';
import type { RetryCause } from '../../model/index.ts';
import { MODEL_WAIT_SECONDS, recordTry, RETRY_POLICY, type TryContext } from '../../trial/index.ts';
import type { CallFailure } from './call-failure.ts';
import { MODEL_UNAVAILABLE, modelUnavailable } from './provider.ts';

const LONGEST_RETRY_AFTER_SECONDS = 600;
export const RATE_LIMITED = 429;

/** The waits between the tries of one request. */
export class Backoff {
  private leftSeconds: number;
  private nextSeconds = MODEL_WAIT_SECONDS.first;
  private readonly signal: AbortSignal;

  constructor(signal: AbortSignal, retrySeconds: number = MODEL_WAIT_SECONDS.total) {
    this.signal = signal;
    this.leftSeconds = retrySeconds;
  }

  /** False, at once, if there is to be no further try. */
  async wait({ retryAfterSeconds = 0 }: CallFailure): Promise<boolean> {
    if (this.leftSeconds <= 0 || retryAfterSeconds > LONGEST_RETRY_AFTER_SECONDS) return false;
    const seconds = Math.max(retryAfterSeconds, Math.min(this.nextSeconds, this.leftSeconds));
    this.leftSeconds -= seconds;
    this.nextSeconds = Math.min(2 * this.nextSeconds, MODEL_WAIT_SECONDS.longest);
    await sleep(seconds * 1000, undefined, { signal: this.signal });
    return true;
  }
}

export interface RetriedCall extends Pick<TryContext, 'onTry'> {
  tryOnce(): Promise<CallFailure | null>;
  control(): Promise<CallFailure | null>;
  backoff: Backoff;
  /** Whether the agent may have brought this lack of room about, by a flood of calls or by a huge request. */
  isProvoked(failure: CallFailure): boolean;
  /** Called whenever the provider is found to be at fault. */
  blameProvider(failure: CallFailure): void;
}

function faultOf(what: string, { status, said }: CallFailure): OrganizerFault {
  return modelUnavailable(`The model endpoint ${what} (${status}): ${said.slice(0, 300)}`, status === RATE_LIMITED);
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
  let [failure, failuresAlone] = [first, 0];
  for (;;) {
    // No control request can clear a busy provider: under a limit on tokens, a small request passes and a real one fails.
    const trouble = failure.kind === 'busy' ? failure : await call.control();
    const isProvoked = trouble?.kind === 'busy' && call.isProvoked(trouble);
    const cause: RetryCause = failure.kind === 'busy' || trouble !== null ? 'model-trouble' : `model-${failure.kind}`;
    if (trouble === null) {
      failuresAlone += 1;
      if (failuresAlone >= RETRY_POLICY[cause].tries || !(await call.backoff.wait(failure))) return failure;
    } else {
      if (trouble !== failure) failuresAlone = 0;
      if (!isProvoked) call.blameProvider(trouble);
      if (!mayPass(trouble) || !(await call.backoff.wait(trouble))) {
        if (trouble !== failure) throw faultOf("fails the judge's own request too", trouble);
        if (!isProvoked) throw faultOf('still has no room for a call, after the gateway tried again', trouble);
        await requireControl(call);
        return failure;
      }
    }
    const message = `A call to the model ended with status ${failure.status}.`;
    recordTry(call, { cause, failure: { reason: MODEL_UNAVAILABLE, message } });
    const next = await call.tryOnce();
    if (next === null) {
      // The very same request has now passed.
      if (!isProvoked) call.blameProvider(failure);
      return null;
    }
    failure = next;
  }
}
