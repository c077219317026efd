import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, OrganizerFault } from '../../lib/index.ts';
import { AGENT_VARIABLES, type AgentSettings } from '../settings.ts';

const CONTROL_SECONDS = 120;
const CONTROL_AGAIN_SECONDS = [0.25, 1];
// Providers count their rate limits by the minute.
const RATE_LIMIT_SECONDS = 31;

export const MODEL_UNAVAILABLE = 'model-unavailable';

export function modelUnavailable(cause: string): OrganizerFault {
  return new OrganizerFault(MODEL_UNAVAILABLE, cause);
}

/** The organizer's endpoint. Nothing else sees its key. */
export class Provider {
  private readonly settings: AgentSettings;
  private readonly signal: AbortSignal;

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

  /** A connection that fails comes back as status 502. */
  async post(request: object, signal: AbortSignal = this.signal): Promise<Response> {
    const { model_base_url: base, model_key: key } = this.settings;
    if (base === undefined) {
      const cure = `Set one on the Agents screen, or with ${AGENT_VARIABLES.model_base_url}.`;
      throw modelUnavailable(`An agent called a model, and no endpoint is set. ${cure}`);
    }
    const url = new URL(base);
    url.pathname = url.pathname.replace(/(\/chat\/completions)?\/*$/, '/chat/completions');
    const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
    try {
      return await fetch(url, { method: 'POST', headers, body: JSON.stringify(request), redirect: 'error', signal });
    } catch (error) {
      this.signal.throwIfAborted();
      const message = `The provider gave no answer: ${messageOf(error instanceof Error ? (error.cause ?? error) : error)}`;
      return Response.json({ error: { message, type: 'api_error', code: 'provider_unreachable' } }, { status: 502 });
    }
  }

  /**
   * Asks a question of our own, and throws the organizer's fault if that fails too. A rate limit is waited out, since
   * an agent could have used it up on purpose.
   */
  async control(model: string): Promise<void> {
    const request = { model, messages: [{ role: 'user', content: 'Reply with OK.' }] };
    for (const againSeconds of [...CONTROL_AGAIN_SECONDS, null]) {
      const response = await this.post(
        request,
        AbortSignal.any([this.signal, AbortSignal.timeout(CONTROL_SECONDS * 1000)]),
      );
      const text = await response.text().catch(() => null);
      if (response.ok && text !== null) return;
      if (againSeconds === null) {
        const said = this.redact(text ?? '').slice(0, 300);
        throw modelUnavailable(`The model endpoint fails the judge's own request too (${response.status}): ${said}`);
      }
      const askedSeconds = Number(response.headers.get('retry-after') ?? NaN);
      const limitedSeconds = askedSeconds >= 0 ? Math.min(askedSeconds, 2 * RATE_LIMIT_SECONDS) : RATE_LIMIT_SECONDS;
      await sleep((response.status === 429 ? limitedSeconds : againSeconds) * 1000, undefined, { signal: this.signal });
    }
  }
}
