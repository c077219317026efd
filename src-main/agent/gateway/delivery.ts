import type { ServerResponse } from 'node:http';
import { errorIn, failureOfBody, ownFailure, type CallFailure } from './call-failure.ts';
import { ModelReply, parseJson, type ChatRequest } from './chat.ts';
import type { ProviderResponse, Provider } from './provider.ts';

// A stream that is cut can look like one that was closed. Providers mark the true end in one of these ways, or with
// a last event that holds only the usage. Usage beside a piece of the answer is no mark: some send it in every event.
const LAST_EVENT = /^\[DONE\]|"finish_reason":\s*"\w/;

/** Providers answer an alias with a dated name, and an agent may insist on the name that it asked for. */
function withModelName(json: string, model: string): string {
  const value = parseJson(json);
  return typeof value === 'object' && value !== null && 'choices' in value ? JSON.stringify({ ...value, model }) : json;
}

/** Hands the answer to one call on to the agent. It reads to the end even if the agent hangs up, so that all is counted. */
export class Delivery {
  /** What was handed on. */
  readonly reply = new ModelReply();
  /** Part of an answer was handed on, so another try can no longer take its place. */
  hasBegun = false;
  /** A whole answer was handed on. */
  isWhole = false;
  private readonly provider: Provider;
  private readonly request: ChatRequest;
  private readonly response: ServerResponse;

  constructor(provider: Provider, request: ChatRequest, response: ServerResponse) {
    this.provider = provider;
    this.request = request;
    this.response = response;
  }

  /** After a stream has broken off, a further try only shows whether the request itself breaks it. */
  async tryOnce(): Promise<CallFailure | null> {
    const { request } = this;
    const isHandedOn = !this.hasBegun;
    // A stream always asks for its usage, which is what the budget is counted from.
    const sent = request.stream ? { ...request, stream_options: { include_usage: true } } : request;
    const failure = await this.provider.post(sent, (answer) => {
      const type = String(answer.headers['content-type']);
      const isStream = type.includes('text/event-stream') || (request.stream && !/json|html/.test(type));
      return isStream ? this.readStream(answer, isHandedOn) : this.readBody(answer, isHandedOn);
    });
    this.isWhole = isHandedOn && failure === null;
    return failure;
  }

  /** Gives the agent the provider's error. */
  fail({ status, said, retryAfterSeconds }: CallFailure): void {
    if (this.response.headersSent) return void this.response.end(`data: ${said.replace(/[\r\n]+/g, ' ')}\n\n`);
    if (retryAfterSeconds !== undefined) this.response.setHeader('retry-after', Math.ceil(retryAfterSeconds));
    this.response.writeHead(status, { 'content-type': 'application/json' }).end(said);
  }

  private async readBody({ body }: ProviderResponse, isHandedOn: boolean): Promise<CallFailure | null> {
    const text = this.provider.redact(await body.text());
    const failure = failureOfBody(text);
    if (failure !== null || !isHandedOn) return failure;
    const named = withModelName(text, this.request.model);
    this.reply.add(text);
    this.hasBegun = true;
    this.response.writeHead(200, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(named) });
    this.response.write(named);
    return null;
  }

  private async readStream({ body }: ProviderResponse, isHandedOn: boolean): Promise<CallFailure | null> {
    const seen = { events: 0, isFinished: false, last: '', error: null as CallFailure | null };
    const { createParser } = await import('eventsource-parser');
    const parser = createParser({
      onEvent: ({ event, id, data: raw }) => {
        const data = this.provider.redact(raw);
        seen.error ??= errorIn(data);
        if (seen.error !== null || (seen.events === 0 && data === '[DONE]')) return;
        seen.events += 1;
        seen.isFinished ||= LAST_EVENT.test(data);
        seen.last = data;
        if (!isHandedOn) return;
        this.hasBegun = true;
        const isOnlyUsage = this.reply.add(data);
        if (isOnlyUsage && !this.request.stream_options?.include_usage) return;
        const lines = withModelName(data, this.request.model).split('\n');
        const fields = [event && `event: ${event}`, id && `id: ${id}`, ...lines.map((line) => `data: ${line}`)];
        this.writeEvent(fields.filter(Boolean).join('\n'));
      },
      // Providers send comments to keep the connection open while a model thinks.
      onComment: (comment) => this.writeEvent(`: ${comment}`),
    });
    const decoder = new TextDecoder();
    for await (const piece of body as AsyncIterable<Buffer>) parser.feed(decoder.decode(piece, { stream: true }));
    // The last event, which holds the usage, may lack its blank line.
    parser.feed('\n\n');
    const isWhole = seen.isFinished || new ModelReply().add(seen.last);
    return seen.error ?? (isWhole ? null : ownFailure('unclear', "The provider's stream ended before its answer did."));
  }

  private writeEvent(text: string): void {
    if (!this.response.headersSent) {
      this.response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
    }
    this.response.write(this.provider.redact(`${text}\n\n`));
  }
}
