import { expect, test, vi } from 'vitest';
import { startGateway as start } from '../stand-ins.ts';
import { KEY } from '../support.ts';

const TOOLS = [{ type: 'function', function: { name: 'read' } }];

test('calls are forwarded with the real key, counted and kept, streamed or not', async () => {
  const { provider, gateway, client, ask } = await start();
  const { message } = (await ask('one', { api_base: 'elsewhere', temperature: 0 })).choices[0];
  const messages = [{ role: 'user', content: 'one' }, message, { role: 'user', content: 'two' }];
  const pieces = [];
  for await (const chunk of await ask('', { messages, stream: true, tools: TOOLS }))
    pieces.push(chunk.choices[0].delta.content);
  await gateway.idle();
  expect([message.content, pieces]).toEqual(['é one', ['é two', '!']]);
  expect(provider.requests[0]).toEqual({
    model: 'small',
    messages: [messages[0]],
    temperature: 0,
    authorization: `Bearer ${KEY}`,
  });
  expect(gateway.meter.usage()).toMatchObject({ modelCalls: 2, toolCalls: 1, retries: 0, tokens: 240, costUsd: 0.004 });
  expect(gateway.transcript.exchanges[1]).toMatchObject({
    repeated: 2,
    asked: [{ text: 'two' }],
    replies: [{ text: 'é two!', toolCalls: [{ name: 'read', arguments: '{"path":"a"}' }] }],
  });
  expect((await client.models.list()).data.map(({ id }) => id)).toEqual(['small', 'unpriced']);
});

test('another run’s token, an unlisted model and a malformed request reach no provider', async () => {
  const { provider, ask } = await start();
  const headers = { authorization: `Bearer ${(await start()).gateway.token}` };
  await expect(ask('a', {}, { headers })).rejects.toMatchObject({ status: 401 });
  await expect(ask('a', { model: 'large' })).rejects.toMatchObject({ status: 403, code: 'model_not_allowed' });
  await expect(ask('a', { messages: 7 })).rejects.toMatchObject({ status: 400 });
  expect(provider.requests).toEqual([]);
});

test('a message cannot make the provider fetch an address or a stored file', async () => {
  const { provider, ask } = await start();
  const url = `${provider.url}/hidden-source`;
  const inline = { type: 'image_url', image_url: { url: 'data:image/png;base64,AA==' } };
  const refused = [
    { content: [{ type: 'image_url', image_url: { url } }] },
    { content: [{ type: 'video_url', video_url: { url } }] },
    { content: [{ type: 'file', file: { file_id: 'file-1' } }] },
    { content: [{ type: 'text', text: 'a', image_url: url }] },
    { content: 'a', images: [{ image_url: { url } }] },
  ];
  for (const message of refused)
    await expect(ask('', { messages: [{ role: 'user', ...message }] })).rejects.toMatchObject({ status: 400 });
  expect(provider.requests).toEqual([]);
  await ask([{ type: 'text', text: url, cache_control: { type: 'ephemeral' } }, inline]);
  expect(provider.requests).toHaveLength(1);
});

test('thinking that only the total shows is charged as output', async () => {
  const { gateway, ask } = await start();
  await ask('thoughtful');
  expect(gateway.meter.usage()).toMatchObject({ tokens: 1100, costUsd: 0.051 });
});

test.each([{ model_calls: 2 }, { tokens: 121 }, { cost_usd: 0.004 }, { tool_calls: 2 }])(
  'calls side by side stop at the budget %o',
  async (limits) => {
    const { provider, ask } = await start(limits);
    const settled = await Promise.allSettled([1, 2, 3, 4, 5].map(() => ask('a', { tools: TOOLS })));
    expect(settled.flatMap((each) => each.reason?.code ?? [])).toEqual(Array(3).fill('budget_exceeded'));
    expect(provider.requests).toHaveLength(2);
  },
);

test('a reply without usage is estimated, and a model without a price has no cost', async () => {
  const { gateway, ask } = await start();
  await ask('uncounted', { model: 'unpriced' });
  const { tokens, costUsd, methods } = gateway.meter.usage();
  expect([tokens > 0, costUsd, methods.tokens]).toEqual([true, null, expect.stringContaining('4 bytes a token')]);
});

test('a provider’s error goes back to the agent without the key, unless the control request fails too', async () => {
  const { provider, ending, gateway, ask } = await start();
  await expect(ask('500', {}, { maxRetries: 1 })).rejects.toMatchObject({
    status: 500,
    message: '500 No, Bearer [key]',
  });
  expect([ending.signal.aborted, gateway.meter.usage().retries]).toEqual([false, 1]);
  provider.down = true;
  void ask('a').catch(() => undefined);
  await vi.waitUntil(() => ending.signal.aborted, 60_000);
  expect(ending.signal.reason).toMatchObject({ name: 'OrganizerFault', reason: 'model-unavailable' });
  expect(JSON.stringify([ending.signal.reason.message, gateway.transcript.exchanges])).not.toContain(KEY);
});

test('a call that outlasts the agent is charged, and is controlled like an error', async () => {
  const { provider, ending, gateway, ask } = await start();
  void ask('hang').catch(() => undefined);
  await vi.waitUntil(() => provider.requests.length > 0, 60_000);
  ending.abort();
  await gateway.idle();
  expect(gateway.meter.usage().tokens).toBeGreaterThan(0);
  await gateway.requireNoAnswerLost(new AbortController().signal);
  provider.down = true;
  await expect(gateway.requireNoAnswerLost(new AbortController().signal)).rejects.toThrow(/own request too \(503\)/);
});
