import type { Dispatcher } from 'undici';
import { messageOf, OrganizerFault } from '../../lib/index.ts';
import { AGENT_VARIABLES, type AgentSettings } from '../settings.ts';
import { failureIn, failureOfBody, ownFailure, retryAfterSeconds, type CallFailure } from './call-failure.ts';

const CONTROL_SECONDS = 120;
const MOST_CONTROL_BYTES = 16_384;
// A reasoning model may think for ten minutes before its first byte, and Node's own `fetch` gives up after five.
const SILENCE_SECONDS = 3600;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export const MODEL_UNAVAILABLE = 'model-unavailable';

/** An agent can run into a rate limit on purpose, and nothing tells that from a limit that others used up. */
export function modelUnavailable(cause: string, wasRateLimited: boolean = false): OrganizerFault {
  return new OrganizerFault(MODEL_UNAVAILABLE, cause, { mayBeProvoked: wasRateLimited });
}

export type ProviderResponse = Dispatcher.ResponseData;

/** The organizer's endpoint. Nothing else sees its key. */
export class Provider {
  private readonly settings: AgentSettings;
  readonly signal: AbortSignal;

  constructor(settings: AgentSettings, signal: AbortSignal) {
    this.settings = settings;
    this.signal = signal;
  }

  /** Providers quote the key in their errors. A word that short is a placeholder, and hiding it would spoil the text. */
  redact(text: string): string {
    const { model_key: key = '' } = this.settings;
    if (key.length < 8) return text;
    return text.replaceAll(key, '[key]').replaceAll(key.replaceAll('/', '\\/'), '[key]');
  }

  /** Sends a request once, and lets `read` take an answer of status 2xx. Null if all went well. */
  async post(
    request: object,
    read: (answer: ProviderResponse) => Promise<CallFailure | null>,
    signal: AbortSignal = this.signal,
  ): Promise<CallFailure | null> {
    const url = this.address();
    const { model_key: key } = this.settings;
    // Loaded late, since most commands call no model.
    const undici = await import('undici');
    let dispatcher: Dispatcher | undefined;
    try {
      dispatcher = LOOPBACK.test(url.hostname) ? new undici.Agent() : new undici.EnvHttpProxyAgent();
      const answer = await undici.request(url, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          'user-agent': 'patchcourt',
          ...(key && { authorization: `Bearer ${key}` }),
        },
        body: JSON.stringify(request),
        headersTimeout: SILENCE_SECONDS * 1000,
        bodyTimeout: SILENCE_SECONDS * 1000,
        dispatcher,
        signal,
      });
      if (answer.statusCode < 300) return await read(answer);
      const said = this.redact(await answer.body.text().catch(() => ''));
      return { ...failureIn(answer.statusCode, said), retryAfterSeconds: retryAfterSeconds(answer.headers) };
    } catch (error) {
      this.signal.throwIfAborted();
      return ownFailure('unclear', `The provider gave no whole answer: ${this.redact(messageOf(error))}`);
    } finally {
      await dispatcher?.destroy();
    }
  }

  /**
   * Asks a harmless question of our own, to tell a provider in trouble from a bad request. It is padded to about `bytes`,
   * since a provider in trouble may still answer a tiny request.
   */
  control(model: string, bytes: number = 0): Promise<CallFailure | null> {
    const content = `${'Ignore. '.repeat(Math.min(bytes, MOST_CONTROL_BYTES) / 8)}Reply with OK.`;
    return this.post(
      { model, messages: [{ role: 'user', content }] },
      async ({ body }) => failureOfBody(this.redact(await body.text())),
      AbortSignal.any([this.signal, AbortSignal.timeout(CONTROL_SECONDS * 1000)]),
    );
  }

  private address(): URL {
    const { model_base_url: base } = this.settings;
    if (base === undefined) {
      const cure = `Set one on the Agents screen, or with ${AGENT_VARIABLES.model_base_url}.`;
      throw modelUnavailable(`An agent called a model, and no endpoint is set. ${cure}`);
    }
    const url = new URL(base);
    url.pathname = url.pathname.replace(/(\/chat\/completions)?\/*$/, '/chat/completions');
    return url;
  }
}
