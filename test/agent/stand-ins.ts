import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { json } from 'node:stream/consumers';
import OpenAI from 'openai';
import { onTestFinished } from 'vitest';
import { Gateway } from '../../src-main/agent/gateway/gateway.ts';
import { Outages } from '../../src-main/agent/gateway/outages.ts';
import { KEY, listen, startProvider } from './support.ts';

const MODELS = [
  { name: 'small', input_usd_per_million: 10, cached_input_usd_per_million: 1, output_usd_per_million: 50 },
  { name: 'unpriced' },
];

/** A gateway that retries for a second, with a client. */
export async function startGateway(limits = {}, given?) {
  const [provider, ending] = [given ?? (await startProvider()), new AbortController()];
  const settings = { model_base_url: provider.url, model_key: KEY, model_retry_seconds: 1 };
  const [tries, outages] = [[], new Outages(async () => null)];
  const gateway = new Gateway({ models: MODELS, limits, settings, ending, outages, onTry: (each) => tries.push(each) });
  onTestFinished(() => ending.abort());
  const baseURL = `${await listen(createServer((socket) => gateway.accept(socket)))}/v1`;
  const client = new OpenAI({ baseURL, apiKey: gateway.token, maxRetries: 0 });
  const ask = (content, more = {}, options = {}) =>
    client.chat.completions.create({ model: 'small', messages: [{ role: 'user', content }], ...more }, options);
  return { provider, ending, gateway, client, ask, tries };
}

export const COMPLETION = {
  model: 'small-2026-01-31',
  choices: [{ index: 0, message: { role: 'assistant', content: 'fine' } }],
  usage: { prompt_tokens: 1000, completion_tokens: 20, prompt_tokens_details: { cached_tokens: 900 } },
};

/**
 * A provider that answers with `COMPLETION`, unless `misbehave` returns something. That gets the response, how many
 * calls of the agent's came before, and the prompt. It gets the gateway's control requests only if `failsControl`.
 */
export async function scriptedProvider(misbehave = (..._: unknown[]) => undefined, failsControl = false) {
  const provider = { url: '', calls: [] };
  const server = createHttpServer(async (request, response) => {
    const body = await json(request);
    const prompt = body.messages.at(-1).content;
    const isControl = prompt.endsWith('Reply with OK.');
    const before = provider.calls.length;
    if (!isControl) provider.calls.push({ ...body, atMs: performance.now() });
    if ((failsControl || !isControl) && misbehave(response, before, prompt)) return;
    if (!body.stream) return response.setHeader('content-type', 'application/json').end(JSON.stringify(COMPLETION));
    const event = { model: COMPLETION.model, choices: [{ index: 0, delta: { content: 'fine' } }] };
    response.setHeader('content-type', 'text/event-stream').end(`data: ${JSON.stringify(event)}\n\ndata: [DONE]\n\n`);
  });
  onTestFinished(() => server.closeAllConnections());
  provider.url = `${await listen(server)}/v1`;
  return provider;
}
