import { expect, test } from '@playwright/test';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { zipOf } from '../support/files/zip.ts';
import { fixBuild, tinyCompetition } from './support/competition.ts';
import { answerFolderDialog, confirmHostRunner, expectAccessible, goTo, sharedConsole } from './support/console.ts';

const files = tinyCompetition();
const shared = sharedConsole('dry run', {
  ...files,
  'competition.yaml': `${files['competition.yaml']}models: [{ name: small, input_usd_per_million: 10 }]\n`,
});

const AGENT = {
  'agent.yaml': stringify({
    schema_version: '0.1',
    agent: { name: 'asker', version: '1' },
    runtime: { type: 'managed' },
    entrypoint: ['python', 'main.py'],
    protocol: { version: '0.1' },
  }),
  'main.py': `
import json, os, urllib.request
os.chdir(os.environ["BB_WORKSPACE"])
body = {"model": "small", "messages": [{"role": "user", "content": "<b>Mend</b> this:\\n" + open("work/repo/double.sh").read()}]}
headers = {"Authorization": "Bearer " + open(os.environ["BB_MODEL_TOKEN_FILE"]).read()}
request = urllib.request.Request(os.environ["BB_MODEL_BASE_URL"] + "/chat/completions", json.dumps(body).encode(), headers)
open("work/repo/double.sh", "w").write(json.load(urllib.request.urlopen(request))["choices"][0]["message"]["content"])
json.dump({"status": "completed"}, open("output/agent-result.json", "w"))
`,
};

test('a competitor sets an endpoint, tries an agent and reads its conversation', async () => {
  const { app, page, home } = shared;
  const keys = [];
  const provider = createServer((request, response) => {
    keys.push(request.headers.authorization);
    const message = { role: 'assistant', content: 'read n\necho $((2 * n))\n' };
    response.end(JSON.stringify({ choices: [{ message }], usage: { prompt_tokens: 90, completion_tokens: 10 } }));
  }).unref();
  await once(provider.listen(0, '127.0.0.1'), 'listening');

  await goTo(page, 'Agents');
  await page.getByLabel('Model endpoint').fill(`http://127.0.0.1:${provider.address().port}/v1`);
  await page.getByLabel('Key', { exact: true }).fill('my-own-key');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByPlaceholder('A key is saved')).toHaveValue('');
  await answerFolderDialog(app, home);
  await page.getByRole('button', { name: 'Export a kit' }).click();
  await page.getByText('Wrote 2 cases').waitFor();
  expect(existsSync(join(home, 'kit/cases/double/tests/private'))).toBe(false);
  expect(readFileSync(join(home, 'kit/competition.yaml'), 'utf8')).toContain('small');
  await expectAccessible(page, 'agents');

  await goTo(page, 'Dry run');
  const zip = { name: 'asker.zip', mimeType: 'application/zip', buffer: await zipOf(AGENT) };
  await page.locator('input[data-pick=file]').setInputFiles(zip);
  await page.getByText('asker 1 is well formed').waitFor();
  await page.getByLabel('All of repair').check();
  await expectAccessible(page, 'dry-run-set-up');
  await page.getByRole('button', { name: 'Try', exact: true }).click();
  await confirmHostRunner(page);
  await page.getByText('These cases score 4 on repair').waitFor({ timeout: 240_000 });
  await page.getByRole('tab', { name: 'Conversation' }).click();
  await expect(page.getByRole('region', { name: 'Call 1' })).toContainText(/90 tokens in.*<b>Mend<\/b>.*2 \* n/s);
  await expectAccessible(page, 'dry-run-conversation');
  expect(keys).toEqual(['Bearer my-own-key']);
  provider.close();
});

test('one diff is tried on its case, and opens on the error of its build', async () => {
  const { page } = shared;
  await page.getByRole('button', { name: 'Set up' }).click();
  const diff = { name: 'mine.diff', mimeType: 'text/plain', buffer: Buffer.from(fixBuild('nothing')) };
  await page.locator('input[data-pick=file]').setInputFiles(diff);
  await page.getByText('Patches from mine.diff').waitFor();
  await page.getByLabel('All of repair').uncheck();
  await page.getByLabel('greeting').check();
  await page.getByRole('button', { name: 'Try', exact: true }).click();
  await confirmHostRunner(page);
  await page.getByText('These cases score 0% on build').waitFor();
  await expect(page.getByRole('tabpanel')).toContainText(/cp: .*nothing\.txt/);
  await expectAccessible(page, 'dry-run-patch');
});
