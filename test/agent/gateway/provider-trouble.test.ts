import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { retryAfterSeconds } from '../../../src-main/agent/gateway/call-failure.ts';
import { Outages } from '../../../src-main/agent/gateway/outages.ts';
import { COMPLETION, scriptedProvider, startGateway } from '../stand-ins.ts';
import { listen } from '../support.ts';

const NEVER = new AbortController().signal;
const FAULT = { name: 'OrganizerFault', reason: 'model-unavailable' };
const status =
  (code, said = '{}') =>
  (response) =>
    response.writeHead(code).end(said);
const page = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>Welcome</html>');
const hangUp = (response) => response.destroy();
const events = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });
const breakOff = (response) => events(response).write('data: {"choices":[]}\n\n', () => response.destroy()) || true;

const start = async (...script) => startGateway({}, await scriptedProvider(...script));

async function piecesOf(asking) {
  const pieces = [];
  for await (const piece of await asking) pieces.push(piece);
  return pieces;
}

async function faultOf({ ask, ending }, more = {}) {
  void ask('a', more).catch(() => undefined);
  await once(ending.signal, 'abort');
  return ending.signal.reason;
}

describe('trouble that passes', () => {
  test.each([
    ['429', status(429)],
    ['500', status(500)],
    ['503', status(503)],
    ['a lost connection', hangUp],
    ['a maintenance page', page],
    ['an error under status 200', status(200, '{"error":{"code":429}}')],
  ])('%s is retried unseen, and off the clock', async (_, fail) => {
    const { ask, gateway, provider, tries } = await start((response, before) => before < 2 && fail(response));
    expect((await ask('a')).choices[0].message.content).toBe('fine');
    expect(provider.calls).toHaveLength(3);
    expect(tries).toMatchObject(Array(2).fill({ cause: expect.stringMatching(/^model-/), isVoid: true }));
    expect(gateway.meter.usage()).toMatchObject({ modelCalls: 1, retries: 0, tokens: 1020 });
    expect(gateway.outages.seconds()).toBeGreaterThan(0.7);
    await gateway.requireNoAnswerLost(NEVER);
  });

  test('a stream that starts with an error is retried', async () => {
    const fail = (response) => events(response).end(': wait\n\ndata: {"error":{"message":"overloaded"}}\n\n');
    const { ask } = await start((response, before) => before < 1 && fail(response));
    expect(await piecesOf(ask('a', { stream: true }))).toMatchObject([{ choices: [{ delta: { content: 'fine' } }] }]);
  });

  test('Retry-After is honoured, as seconds or as a date', async () => {
    const limit = (response) => response.writeHead(429, { 'retry-after': '1' }).end();
    const { ask, provider } = await start((response, before) => before < 1 && limit(response));
    await ask('a');
    expect(provider.calls[1].atMs - provider.calls[0].atMs).toBeGreaterThan(990);
    expect(retryAfterSeconds({ 'retry-after': new Date(Date.now() + 90_000).toUTCString() })).toBeCloseTo(90, -1);
    expect([retryAfterSeconds({}), retryAfterSeconds({ 'retry-after': 'soon' })]).toEqual([undefined, undefined]);
  });
});

describe("the organizer's fault", () => {
  test.each([402, 429, 503])('is %d that lasts, though a tiny request passes', async (code) => {
    expect(await faultOf(await start(status(code)))).toMatchObject({ ...FAULT, mayBeProvoked: code === 429 });
  });

  test.each([
    ['a web page', page, {}],
    ['a web page for a stream', page, { stream: true }],
    ['a wrong key', status(401), {}],
    ['no connection', hangUp, {}],
  ])('is %s', async (_, fail, more) => {
    expect(await faultOf(await start(fail, true), more)).toMatchObject(FAULT);
  });

  test('is a stream that breaks off by chance, unless the agent gets a later answer', async () => {
    const { ask, gateway } = await start((response, before) => before < 1 && breakOff(response));
    await expect(piecesOf(ask('a', { stream: true }))).rejects.toThrow();
    await expect(gateway.requireNoAnswerLost(NEVER)).rejects.toMatchObject(FAULT);
    await ask('a');
    await gateway.requireNoAnswerLost(NEVER);
  });

  test('is a stream with usage in every event that closes early, but not one that ends in its usage', async () => {
    const event = (choices) => `data: ${JSON.stringify({ choices, usage: COMPLETION.usage })}\n\n`;
    const piece = event([{ index: 0, delta: { content: 'fi' }, finish_reason: null }]);
    const { ask, gateway } = await start((response, before) =>
      events(response).end(piece + (before < 1 ? '' : event([]))),
    );
    await expect(piecesOf(ask('a', { stream: true }))).rejects.toThrow();
    await expect(gateway.requireNoAnswerLost(NEVER)).rejects.toMatchObject(FAULT);
    await piecesOf(ask('a', { stream: true }));
    await gateway.requireNoAnswerLost(NEVER);
  });

  test('is an account that runs dry with status 400, after a request that was truly malformed', async () => {
    let isDry = false;
    const refuse = (response, _, prompt) => (isDry || prompt === 'too long') && status(400)(response);
    const { ask, gateway } = await start(refuse, true);
    for (const prompt of ['too long', 'too long']) await expect(ask(prompt)).rejects.toMatchObject({ status: 400 });
    await gateway.requireNoAnswerLost(NEVER);
    isDry = true;
    await expect(ask('a')).rejects.toMatchObject({ status: 400 });
    await expect(gateway.requireNoAnswerLost(NEVER)).rejects.toMatchObject(FAULT);
  });

  test("is an agent's own time-out while the gateway retries", async () => {
    const { ask, gateway, ending } = await start((response) => response.writeHead(429, { 'retry-after': '60' }).end());
    await expect(ask('a', {}, { timeout: 3000 })).rejects.toThrow(/timed out/);
    ending.abort();
    await gateway.idle();
    await expect(gateway.requireNoAnswerLost(NEVER)).rejects.toMatchObject({ ...FAULT, mayBeProvoked: true });
  });
});

describe('an entry earns no fault and no time', () => {
  async function expectNothingEarned({ gateway, ending }) {
    await gateway.idle();
    await gateway.requireNoAnswerLost(NEVER);
    expect([ending.signal.aborted, gateway.outages.seconds()]).toEqual([false, 0]);
  }

  test.each([
    ['a malformed request', 400, '{}', {}],
    ['a filtered request', 403, '{}', {}],
    ['a request that crashes the provider', 500, '{}', {}],
    ['a request that never fits the rate limit', 429, '{"error":{"message":"Request too large for small"}}', {}],
    ['asking for a huge answer', 429, '{}', { max_tokens: 1e6 }],
  ])('by %s', async (_, code, said, more) => {
    const started = await start(status(code, said));
    await expect(started.ask('a', more)).rejects.toMatchObject({ status: code });
    await expectNothingEarned(started);
  });

  test.each([
    ['breaks off', breakOff],
    ['ends early', (response) => events(response).end('data: {"choices":[]}\n\n')],
  ])('by a stream that always %s', async (_, fail) => {
    const started = await start(fail);
    await expect(piecesOf(started.ask('a', { stream: true }))).rejects.toThrow();
    await expectNothingEarned(started);
  });

  test('by a flood of calls', async () => {
    const started = await start((response, before) => before >= 60 && before !== 61 && status(429)(response));
    for (let calls = 0; calls <= 60; calls += 1) await started.ask('a');
    await expect(started.ask('a')).rejects.toMatchObject({ status: 429 });
    await expectNothingEarned(started);
  });

  test('by working through an outage, or by meeting it twice', async () => {
    let [nowMs, cpuSeconds] = [0, 5];
    const outages = new Outages(
      async () => cpuSeconds,
      () => nowMs,
    );
    const both = [outages.watch(), outages.watch()];
    for (const outage of both) outage.confirm();
    await outages.serving(async () => (nowMs += 20_000));
    await outages.serving(
      async () => (nowMs += 10_000),
      () => true,
    );
    [nowMs, cpuSeconds] = [100_000, 35];
    for (const outage of both) outage.end();
    nowMs += 7000;
    await vi.waitFor(() => expect(outages.seconds()).toBe(100 - 20 - 30));
  });
});

test('the agent gets back the name that it asked for', async () => {
  const { ask } = await start();
  const answers = [await ask('a'), ...(await piecesOf(ask('a', { stream: true })))];
  expect(answers.map(({ model }) => model)).toEqual(['small', 'small']);
});

test('a provider can be told not to keep a request, and never to keep one', async () => {
  const { ask, provider } = await start();
  for (const store of [false, true, undefined]) await ask('a', { store });
  expect(provider.calls.map(({ store }) => store)).toEqual([false, false, undefined]);
});

test('cached prompt tokens have their own price', async () => {
  const { ask, gateway } = await start();
  await ask('a');
  expect(gateway.meter.usage()).toMatchObject({
    costUsd: (100 * 10 + 900 * 1 + 20 * 50) / 1e6,
    modelTokens: [{ model: 'small', input: 1000, cachedInput: 900, output: 20 }],
  });
});

test('a first byte may take over ten minutes', async () => {
  // The HTTP client counts its time-outs in ticks, which this hook of its own moves on.
  const { default: timers } = await import('undici/lib/util/timers.js');
  const held = [];
  const { ask, provider } = await start((response) => held.push(response));
  const asking = ask('a');
  await vi.waitUntil(() => held.length > 0, 60_000);
  for (let minutes = 0; minutes < 12; minutes += 1) timers.tick(60_000);
  held[0].end(JSON.stringify(COMPLETION));
  expect([(await asking).model, provider.calls.length]).toEqual(['small', 1]);
});

test('an endpoint beyond loopback is reached through the proxy that the environment names', async () => {
  const [provider, proxy, asked] = [await scriptedProvider(), createServer(), []];
  proxy.on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.on('error', () => undefined).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(Number(new URL(provider.url).port), '127.0.0.1').on('error', () => undefined)).pipe(socket);
  });
  vi.stubEnv('http_proxy', await listen(proxy)).stubEnv('no_proxy', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  await (await startGateway({}, { url: 'http://provider.invalid:81/v1' })).ask('a');
  await (await startGateway({}, provider)).ask('a');
  expect([asked, provider.calls.length]).toEqual([['provider.invalid:81'], 2]);
});
