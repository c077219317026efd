import { randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import pLimit, { type LimitFunction } from 'p-limit';
import { Background, hashBytes, type Hash } from '../../lib/index.ts';
import { hasPrice, MIB, type ModelSettings } from '../../model/index.ts';
import type { TryContext } from '../../trial/index.ts';
import type { AgentSettings } from '../settings.ts';
import { Calls } from './calls.ts';
import { parseRequest, turnsOf, type ChatRequest } from './chat.ts';
import { Meter, type Budget } from './meter.ts';
import type { Outages } from './outages.ts';
import { modelUnavailable } from './provider.ts';
import { Transcript, type Exchange } from './transcript.ts';

export const MAX_REQUEST_BYTES = 16 * MIB;
const CALLS_AT_ONCE = 4;
const MAX_WAITING_CALLS = 32;

export interface GatewayOptions extends Pick<TryContext, 'onTry'> {
  models: readonly ModelSettings[];
  limits: Budget;
  settings: AgentSettings;
  outages: Outages;
  /** Aborted when the run ends. The gateway aborts it with an organizer fault. */
  ending: AbortController;
}

type Outcome = Pick<Exchange, 'status' | 'replies' | 'charge' | 'error'>;

function refuse(response: ServerResponse, status: number, code: string, message: string): Outcome {
  response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': String(code === 'busy') });
  response.end(JSON.stringify({ error: { message, type: 'gateway_error', param: null, code } }));
  return { status, replies: [], charge: null, error: message };
}

const TOO_LARGE = Symbol('too large');

/** Reads a body that is too large to its end as well, since a client hears no answer while it is still sending. */
async function readBody(request: AsyncIterable<Buffer>): Promise<string | typeof TOO_LARGE> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) if ((bytes += chunk.length) <= MAX_REQUEST_BYTES) chunks.push(chunk);
  return bytes > MAX_REQUEST_BYTES ? TOO_LARGE : new TextDecoder().decode(Buffer.concat(chunks));
}

/** One run's way to the models. It listens on no port: the sandbox's relay hands it connections. */
export class Gateway {
  readonly token = `run-${randomBytes(24).toString('hex')}`;
  readonly transcript = new Transcript();
  readonly meter: Meter;
  readonly outages: Outages;
  private readonly options: GatewayOptions;
  private readonly calls: Calls;
  private readonly inTurn: LimitFunction;
  private readonly serving = new Background();
  private lastFailedBody: Hash | null = null;
  private readonly server = createServer((request, response) => {
    this.serving.add(this.serve(request, response).catch((error: unknown) => this.options.ending.abort(error)));
  });

  constructor(options: GatewayOptions) {
    const { tokens, cost_usd, tool_calls } = options.limits;
    this.options = options;
    this.outages = options.outages;
    this.meter = new Meter(options.limits, options.models);
    this.calls = new Calls(options.settings, options.outages, options.ending.signal, options.onTry);
    // These are known only after a call, so calls side by side could each spend the whole budget.
    this.inTurn = pLimit((tokens ?? cost_usd ?? tool_calls) === undefined ? CALLS_AT_ONCE : 1);
  }

  accept(connection: Duplex): void {
    this.server.emit('connection', connection);
  }

  idle(): Promise<void> {
    return this.serving.finish();
  }

  /** Throws the organizer's fault if the agent, which has ended, may have done so for want of an answer. */
  requireNoAnswerLost(signal: AbortSignal): Promise<void> {
    return this.calls.requireNoneLost(signal);
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    response.setHeader('connection', 'close');
    const body = await readBody(request).catch(() => null);
    if (body === null) return;
    if (request.headers.authorization !== `Bearer ${this.token}`) {
      return refuse(response, 401, 'invalid_api_key', 'Use the token in the file $BB_MODEL_TOKEN_FILE as the key.');
    }
    const route = `${request.method} ${request.url?.replace(/\?.*/, '').replace(/^(\/+v1)*\/+/, '/')}`;
    if (route === 'GET /models') {
      const data = this.options.models.map(({ name }) => ({ id: name, object: 'model', created: 0, owned_by: '' }));
      return response.setHeader('content-type', 'application/json').end(JSON.stringify({ object: 'list', data }));
    }
    if (route !== 'POST /chat/completions')
      return refuse(response, 404, 'not_found', 'Only chat completions are served.');
    if (body === TOO_LARGE) return refuse(response, 413, 'too_large', 'A request may have 16 MiB.');
    if (this.inTurn.pendingCount >= MAX_WAITING_CALLS) return refuse(response, 429, 'busy', 'Too many calls wait.');
    const chat = parseRequest(body);
    if (typeof chat === 'string') return refuse(response, 400, 'invalid_request', chat);
    return this.inTurn(async () => {
      await this.calls.retriesEnded();
      if (this.options.ending.signal.aborted) return;
      const [startedMs, bodyHash] = [performance.now(), hashBytes(body)];
      const isRetry = this.lastFailedBody === bodyHash || Number(request.headers['x-stainless-retry-count']) > 0;
      const outcome = await this.call(chat, response, isRetry);
      this.lastFailedBody = outcome.error === null ? null : bodyHash;
      const seconds = (performance.now() - startedMs) / 1000;
      this.transcript.add({ ...outcome, model: chat.model, seconds, asked: turnsOf(chat) });
    });
  }

  private async call(request: ChatRequest, response: ServerResponse, isRetry: boolean): Promise<Outcome> {
    const { models, limits } = this.options;
    const model = models.find(({ name }) => name === request.model);
    if (model === undefined) {
      const allowed = models.map(({ name }) => name).join(', ') || 'none';
      return refuse(response, 403, 'model_not_allowed', `This model is not allowed. Allowed: ${allowed}.`);
    }
    if (limits.cost_usd !== undefined && !hasPrice(model)) {
      throw modelUnavailable(`The track limits cost_usd, and ${model.name} has no price. Add one under "models".`);
    }
    const limit = this.meter.exhausted(request);
    if (limit !== null)
      return refuse(response, 429, 'budget_exceeded', `The budget is spent: ${limit} is ${limits[limit]}.`);
    this.meter.countCall(isRetry);
    const { status, reply, error } = await this.calls.make(request, response);
    return { status, error, replies: reply?.turns ?? [], charge: reply && this.meter.charge(model, request, reply) };
  }
}
