import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { storedTokens } from '../../../src-main/agent/gateway/stored-tokens.ts';
import { DOUBLE, openCompetition, rulesFile, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { PYTHON } from '../../support/engines/images.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
import { scriptedProvider } from '../stand-ins.ts';
import { agentTeams, factsOf, toldBy } from '../support.ts';

const ASK = `
import threading, urllib.error, urllib.request
def ask(prompt):
    headers = {"Authorization": "Bearer " + os.environ["BB_MODEL_API_KEY"]}
    body = json.dumps({"model": "small", "messages": [{"role": "user", "content": prompt}]}).encode()
    try:
        return urllib.request.urlopen(urllib.request.Request(os.environ["BB_MODEL_BASE_URL"] + "/chat/completions", body, headers)).status
    except urllib.error.HTTPError as error:
        return error.code
`;

const rulesWith = (price: number, limits = {}) =>
  rulesFile({}, { limits }, { models: [{ name: 'small', input_usd_per_million: price }] });

async function setUp(agents: Record<string, string>, limits = {}, misbehave?) {
  const provider = await scriptedProvider(misbehave);
  vi.stubEnv('PATCHCOURT_MODEL_BASE_URL', provider.url);
  const root = scratchFolder({
    ...rulesWith(10, limits),
    ...DOUBLE.files('double', { packages: PYTHON }),
    ...agentTeams(Object.fromEntries(Object.entries(agents).map(([team, code]) => [team, ASK + code]))),
  });
  const competition = openCompetition(root);
  const setPrice = async (price: number) => {
    writeFileSync(join(root, 'competition.yaml'), rulesWith(price, limits)['competition.yaml']);
    await competition.refresh();
  };
  const costs = async () =>
    (await competition.snapshot()).results.map(({ facts, stale }) => (stale ? 'stale' : facts.usage.costUsd));
  return { competition, provider, setPrice, costs };
}

afterEach(() => void vi.unstubAllEnvs());

test('a changed price applies to teams judged before it, and runs no agent again', async () => {
  const { competition, provider, setPrice, costs } = await setUp({ a: 'ask("a")', b: 'ask("b")' });
  await competition.runs.start({ runner: 'host', teams: ['a'] });
  expect(await costs()).toEqual([0.01]);
  await setPrice(30);
  await competition.runs.start({ runner: 'host' });
  expect([await costs(), provider.calls.length]).toEqual([[0.03, 0.03], 2]);

  // As version 1.0 stored it.
  const { usage, transcript } = factsOf(competition, 'a');
  const recount = (tokens) => storedTokens(competition.blobs, { usage: { tokens }, transcript });
  expect([recount(usage.tokens), recount(usage.tokens + 1)]).toEqual([usage.modelTokens, undefined]);
});

test('a changed price runs an agent again only if its budget is reached at either price', async () => {
  const agents = { a: 'ask("a")', b: 'tell([ask("b") for _ in range(3)])' };
  const { competition, setPrice, costs } = await setUp(agents, { cost_usd: 0.05 });
  await competition.runs.start({ runner: 'host' });
  await setPrice(30);
  expect(await costs()).toEqual([0.03, 'stale']);
  expect(await competition.runs.start({ runner: 'host' })).toMatchObject({ judged: 1 });
  expect([await costs(), toldBy(competition, 'b')]).toEqual([[0.03, 0.06], [[200, 200, 429]]]);
  await setPrice(1);
  expect(await costs()).toEqual([0.001, 'stale']);
});

describeDocker('an agent that calls a model', () => {
  test('loses no time to a rate limit, and gains none by computing through one', async () => {
    const limited = new Set();
    const limit = (response, _, prompt) =>
      !limited.has(prompt) && limited.add(prompt) && response.writeHead(429, { 'retry-after': '8' }).end();
    const agents = {
      waits: 'assert ask("waits") == 200; fix(); report()',
      works:
        'threading.Thread(target=ask, args=["works"], daemon=True).start()\nwhile time.process_time() < 1.5: pass\ntime.sleep(2); ask("works"); fix(); report()',
    };
    const { competition } = await setUp(agents, { agent_seconds: 7 }, limit);
    await competition.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(competition)).toEqual({ waits: 'high-quality', works: 'high-quality' });
    expect(factsOf(competition, 'waits').usage.responseSeconds).toBeLessThan(7);
    expect(factsOf(competition, 'works').usage.agentSeconds).toBeGreaterThan(1.4);
  });

  test('may send 16 MiB, and is told when it sends more', async () => {
    const code = 'tell([ask("x" * ((16 << 20) - 100)), ask("x" * (16 << 20))]); report("no_fix")';
    const { competition, provider } = await setUp({ a: code });
    await competition.runs.start({ runner: 'docker' });
    expect(toldBy(competition, 'a')).toEqual([[200, 413]]);
    expect(provider.calls.map(({ messages }) => messages[0].content.length)).toEqual([(16 << 20) - 100]);
  });
});
