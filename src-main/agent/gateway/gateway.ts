import { randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import pLimit, { type LimitFunction } from 'p-limit';
import { Background, hashBytes, type Hash } from '../../lib/index.ts';
import { MIB, type ModelSettings } from '../../model/index.ts';
import type { AgentSettings } from '../settings.ts';
import { parseRequest, ModelReply, turnsOf, type ChatRequest } from './chat.ts';
import { forwardReply, withUsage } from './forward.ts';
import { hasPrice, Meter, type Budget } from './meter.ts';
import { modelUnavailable, Provider } from './provider.ts';
import { Transcript, type Exchange } from './transcript.ts';

const MAX_REQUEST_BYTES = 8 * MIB;
const CALLS_AT_ONCE = 4;
const MAX_WAITING_CALLS = 32;

export interface GatewayOptions {
  models: readonly ModelSettings[];
  limits: Budget;
  settings: AgentSettings;
  /** Aborted when the run ends. The gateway aborts it with an organizer fault. */
  ending: AbortController;
}

type Outcome = Pick<Exchange, 'status' | 'replies' | 'charge' | 'error'>;

function refuse(response: ServerResponse, status: number, code: string, message: string): Outcome {
  response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': String(code === 'busy') });
  response.end(JSON.stringify({ error: { message, type: 'gateway_error', param: null, code } }));
  return { status, replies: [], charge: null, error: message };
}

/** One run's way to the models. It listens on no port: the sandbox's relay hands it connections. */
export class Gateway {
  readonly token = `run-${randomBytes(24).toString('hex')}`;
  readonly transcript = new Transcript();
  readonly meter: Meter;
  private readonly options: GatewayOptions;
  private readonly provider: Provider;
  private readonly inTurn: LimitFunction;
  private readonly serving = new Background();
  private readonly unanswered = new Set<string>();
  private lastFailedBody: Hash | null = null;
  private readonly controlled = new Set<string>();
  private control: Promise<void> = Promise.resolve();
  private readonly server = createServer((request, response) => {
    this.serving.add(this.serve(request, response).catch((error: unknown) => this.options.ending.abort(error)));
  });

  constructor(options: GatewayOptions) {
    const { tokens, cost_usd, tool_calls } = options.limits;
    this.options = options;
    this.meter = new Meter(options.limits);
    this.provider = new Provider(options.settings, options.ending.signal);
    // These are known only after a call, so calls side by side could each spend the whole budget.
    this.inTurn = pLimit((tokens ?? cost_usd ?? tool_calls) === undefined ? CALLS_AT_ONCE : 1);
  }

  accept(connection: Duplex): void {
    this.server.emit('connection', connection);
  }

  idle(): Promise<void> {
    return this.serving.finish();
  }

  /** An agent that ended while it waited may have been waiting for a provider that hangs. */
  async controlUnanswered(signal: AbortSignal): Promise<void> {
    for (const model of this.unanswered) await new Provider(this.options.settings, signal).control(model);
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    response.setHeader('connection', 'close');
    const body = await text(request).catch(() => null);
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
    if (body.length > MAX_REQUEST_BYTES) return refuse(response, 413, 'too_large', 'A request may have 8 MiB.');
    if (this.inTurn.pendingCount >= MAX_WAITING_CALLS) return refuse(response, 429, 'busy', 'Too many calls wait.');
    const chat = parseRequest(body);
    if (typeof chat === 'string') return refuse(response, 400, 'invalid_request', chat);
    return this.inTurn(async () => {
      await this.control;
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
    const { models, limits, ending } = this.options;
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
    const reply = new ModelReply();
    let error: string | null = null;
    try {
      const answer = await this.provider.post(withUsage(request));
      if (!answer.ok) return await this.passError(answer, response, model.name);
      await forwardReply(answer, response, { request, reply, provider: this.provider }).catch(async () => {
        error = 'The answer broke off.';
        await this.runControl(model.name);
      });
    } catch (thrown) {
      if (!ending.signal.aborted) throw thrown;
      this.unanswered.add(model.name);
      error = 'The agent ended before the answer did.';
    }
    if (error === null) response.end();
    else response.destroy();
    return { status: 200, replies: reply.turns, charge: this.meter.charge(model, request, reply), error };
  }

  private async passError(answer: Response, response: ServerResponse, model: string): Promise<Outcome> {
    const { status } = answer;
    const said = this.provider.redact(await answer.text().catch(() => ''));
    // Once a model has answered us, a request that it calls malformed needs no second opinion.
    if (![400, 413, 422].includes(status) || !this.controlled.has(model)) await this.runControl(model);
    response.writeHead(status, { 'content-type': 'application/json' }).end(said);
    return { status, replies: [], charge: null, error: said.slice(0, 2000) };
  }

  /** The agent's other calls wait meanwhile, so that it cannot crowd the control request out. */
  private async runControl(model: string): Promise<void> {
    await (this.control = this.control.then(() => this.provider.control(model)));
    this.controlled.add(model);
  }
}
