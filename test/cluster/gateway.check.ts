import { expect, onTestFinished, test, vi } from 'vitest';
import { agentTeams, factsOf, KEY, startProvider, toldBy } from '../agent/support.ts';
import { competitionOf, DOUBLE, rulesFile, verdictsByTeam } from '../support/competitions/competitions.ts';
import { PYTHON } from '../support/engines/images.ts';
import './support.ts';

const AGENT = `
import urllib.request
headers = {"Authorization": "Bearer " + Path(os.environ["BB_MODEL_TOKEN_FILE"]).read_text()}
body = b'{"model": "m", "messages": [{"role": "user", "content": "hello"}]}'
urllib.request.urlopen(urllib.request.Request(os.environ["BB_MODEL_BASE_URL"] + "/chat/completions", body, headers)).read()
fix("echo $((n + n))"); tell(json.loads(subprocess.check_output("bb-build"))["status"]); report()`;

test('an agent in a pod reaches the model and gets a feedback build', async () => {
  vi.stubEnv('PATCHCOURT_MODEL_BASE_URL', (await startProvider()).url);
  vi.stubEnv('PATCHCOURT_MODEL_KEY', KEY);
  onTestFinished(() => void vi.unstubAllEnvs());
  const competition = competitionOf({
    ...rulesFile({}, { limits: { feedback_builds: 1 } }, { models: [{ name: 'm' }] }),
    ...DOUBLE.files('double', { packages: PYTHON }),
    ...agentTeams({ a: AGENT }),
  });
  await competition.runs.start({ runner: 'kubernetes', allowUnenforcedNetwork: true });
  expect(await verdictsByTeam(competition)).toEqual({ a: 'high-quality' });
  expect(toldBy(competition, 'a')).toEqual(['succeeded']);
  expect(factsOf(competition, 'a').transcript).not.toBeNull();
});
