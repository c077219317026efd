import type { ServerResponse } from 'node:http';
import { MIB } from '../../model/index.ts';
import type { TryContext } from '../../trial/index.ts';
import type { AgentSettings } from '../settings.ts';
import { ownFailure, type CallFailure } from './call-failure.ts';
import type { ChatRequest, ModelReply } from './chat.ts';
import { Delivery } from './delivery.ts';
import { BYTES_PER_TOKEN } from './meter.ts';
import { MOST_OUTAGE_SECONDS, type Outages } from './outages.ts';
import { modelUnavailable, Provider } from './provider.ts';
import { Backoff, RATE_LIMITED, requireControl, retry } from './retry.ts';

// An agent that asks for more than this may well be the cause of a rate limit.
const FLOOD = { withinMs: 60_000, calls: 60, bytes: 4 * MIB };
const HUGE_REQUEST_BYTES = MIB;
// An agent that hangs up sooner than this was not waiting for the answer.
const LEAST_WAIT_MS = 2000;

export interface CallResult {
  status: number;
  /** Null if the provider refused the request, which then costs nothing. */
  reply: ModelReply | null;
  error: string | null;
}

/** Providers count the longest answer that a request allows against their limits too. */
function weightInBytes(request: ChatRequest): number {
  const answerTokens = Number(request.max_completion_tokens ?? request.max_tokens) * (Number(request.n) || 1);
  return Buffer.byteLength(JSON.stringify(request)) + Math.max(0, answerTokens || 0) * BYTES_PER_TOKEN;
}

/** One run's calls to the provider, and whose fault it is when they fail. */
export class Calls {
  private readonly settings: AgentSettings;
  private readonly outages: Outages;
  private readonly provider: Provider;
  private readonly retrying = new Set<Promise<unknown>>();
  private readonly controlled = new Set<string>();
  private readonly unanswered = new Set<string>();
  private recent: { atMs: number; bytes: number }[] = [];
  /** The provider's trouble cost the agent an answer, and the agent has had no answer since. */
  private isAnswerLost = false;
  private wasRateLimited = false;
  private readonly onTry: TryContext['onTry'];

  constructor(settings: AgentSettings, outages: Outages, ending: AbortSignal, onTry: TryContext['onTry']) {
    this.onTry = onTry;
    this.settings = settings;
    this.outages = outages;
    this.provider = new Provider(settings, ending);
  }

  async make(request: ChatRequest, response: ServerResponse): Promise<CallResult> {
    const [delivery, startedMs] = [new Delivery(this.provider, request, response), performance.now()];
    const seen = { isProviderBlamed: false, hungUpMs: Infinity };
    response.on('close', () => (seen.hungUpMs = performance.now()));
    const failure = await this.send(request, delivery, () => (seen.isProviderBlamed = true)).catch((error: unknown) => {
      if (!this.provider.signal.aborted) throw error;
      this.unanswered.add(request.model);
      return 'ended' as const;
    });
    const isReceived = delivery.isWhole && seen.hungUpMs === Infinity;
    const hasWaited = Math.min(seen.hungUpMs, performance.now()) - startedMs >= LEAST_WAIT_MS;
    const brokeOff = delivery.hasBegun && !delivery.isWhole;
    const isRequestBlamed = failure !== null && failure !== 'ended';
    if (isReceived) this.isAnswerLost = false;
    else if (seen.isProviderBlamed && !isRequestBlamed && (hasWaited || brokeOff)) this.isAnswerLost = true;
    if (isRequestBlamed) {
      delivery.fail(failure);
      return { status: failure.status, reply: brokeOff ? delivery.reply : null, error: failure.said.slice(0, 2000) };
    }
    const error = failure === 'ended' ? 'The agent ended before the answer did.' : 'The answer broke off.';
    if (delivery.isWhole) response.end();
    else delivery.fail(ownFailure('unclear', error));
    return { status: 200, reply: delivery.reply, error: delivery.isWhole ? null : error };
  }

  /** New calls wait for this, so that an agent cannot crowd out its own retries or the control request. */
  async retriesEnded(): Promise<void> {
    while (this.retrying.size > 0) await Promise.allSettled(this.retrying);
  }

  /** After the agent's end: throws the organizer's fault if the agent may have ended for want of an answer. */
  async requireNoneLost(signal: AbortSignal): Promise<void> {
    if (this.isAnswerLost) {
      throw modelUnavailable(
        "The model endpoint was in trouble, and the agent's last call got no whole answer.",
        this.wasRateLimited,
      );
    }
    for (const model of this.unanswered) {
      const control = (): Promise<CallFailure | null> => new Provider(this.settings, signal).control(model);
      await requireControl({ control, backoff: new Backoff(signal, this.settings.model_retry_seconds) });
    }
  }

  private async send(request: ChatRequest, delivery: Delivery, onBlame: () => void): Promise<CallFailure | null> {
    const [outage, bytes] = [this.outages.watch(), weightInBytes(request)];
    const isFlood = this.countTowardsFlood(bytes);
    const tryOnce = (): Promise<CallFailure | null> =>
      delivery.hasBegun
        ? delivery.tryOnce()
        : this.outages.serving(
            () => delivery.tryOnce(),
            () => !delivery.hasBegun,
          );
    const first = await tryOnce();
    if (first === null) return null;
    // Once a model has answered the control request, one more at the agent's end does for all that it calls malformed.
    // That one is needed, since some providers answer 400 to an account that has run out of credit.
    if (first.kind === 'malformed' && this.controlled.has(request.model)) {
      this.unanswered.add(request.model);
      return first;
    }
    const retried = retry(
      {
        tryOnce,
        control: () => this.control(request.model, first.kind === 'unclear' ? bytes : 0),
        backoff: new Backoff(this.provider.signal, this.settings.model_retry_seconds),
        isProvoked: ({ status }) => bytes > HUGE_REQUEST_BYTES || (isFlood && status === RATE_LIMITED),
        onTry: this.onTry,
        blameProvider: ({ status }) => {
          this.wasRateLimited ||= status === RATE_LIMITED;
          onBlame();
          outage.confirm();
          if (this.outages.seconds() <= MOST_OUTAGE_SECONDS) return;
          throw modelUnavailable(
            `The model endpoint kept one agent waiting for over ${MOST_OUTAGE_SECONDS} s in all.`,
            this.wasRateLimited,
          );
        },
      },
      first,
    );
    this.retrying.add(retried);
    return retried.finally(() => {
      this.retrying.delete(retried);
      outage.end();
    });
  }

  private async control(model: string, bytes: number): Promise<CallFailure | null> {
    const failure = await this.provider.control(model, bytes);
    if (failure === null) this.controlled.add(model);
    return failure;
  }

  /** Says whether the agent's calls of the last minute, with this one, are a flood. */
  private countTowardsFlood(bytes: number): boolean {
    const nowMs = performance.now();
    this.recent = [...this.recent.filter(({ atMs }) => nowMs - atMs < FLOOD.withinMs), { atMs: nowMs, bytes }];
    return this.recent.length > FLOOD.calls || this.recent.reduce((sum, call) => sum + call.bytes, 0) > FLOOD.bytes;
  }
}
