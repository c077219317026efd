import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { under } from '../support/competitions/competitions.ts';

export const MANIFEST = {
  schema_version: '0.1',
  agent: { name: 'test', version: '1' },
  runtime: { type: 'managed', profile: 'python-3.11' },
  entrypoint: ['python', '-m', 'src.main'],
  protocol: { version: '0.1' },
};

const PRELUDE = String.raw`
import json, os, subprocess, sys, time
from pathlib import Path
workspace = Path(os.environ["BB_WORKSPACE"])
task = json.loads((workspace / "input/task.json").read_text())
repo, patches = Path(task["worktree"]), Path(task["patches"])
def report(status="completed"):
    (workspace / "output/agent-result.json").write_text(json.dumps({"schema_version": "0.1", "status": status}))
def fix(line="echo $((n * 2))"):
    (repo / "double.sh").write_text("read n\n" + line + "\n")
def diff(line="echo $((n * 2))"):
    return "--- a/double.sh\n+++ b/double.sh\n@@ -1,2 +1,2 @@\n read n\n-echo $n\n+" + line + "\n"
def tell(value):
    print("TOLD", json.dumps(value))
`;

export function agentFiles(python: string, manifest = {}) {
  return { 'agent.yaml': stringify({ ...MANIFEST, ...manifest }), 'src/main.py': `${PRELUDE}\n${python}\n` };
}

/** One team for each key, whose agent is that Python. */
export function agentTeams(agents: Record<string, string>) {
  return Object.assign(
    {},
    ...Object.entries(agents).map(([team, code]) => under(`entries/${team}/agent`, agentFiles(code))),
  );
}

export function factsOf(competition, team: string, caseId = 'double') {
  return competition.store.attempts.selectedFor(team, caseId).facts;
}

export function agentLog(competition, team: string, caseId = 'double') {
  return competition.blobs.read(factsOf(competition, team, caseId).stages[2].log).toString();
}

/** What the agent passed to `tell`. */
export function toldBy(competition, team: string, caseId = 'double') {
  return [...agentLog(competition, team, caseId).matchAll(/^TOLD (.*)$/gm)].map(([, value]) => JSON.parse(value));
}

export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

export const KEY = 'sk-real-key-of-the-organizer';

/** A provider that echoes, for 100 tokens in and 20 out. It fails a prompt that is a status, and all while `down`. */
export async function startProvider() {
  const provider = { url: '', down: false, requests: [] };
  const server = createServer(async (request, response) => {
    const body: { messages; tools?; stream?; stream_options? } = await json(request);
    const { authorization } = request.headers;
    provider.requests.push({ ...body, authorization });
    const prompt = body.messages.at(-1).content;
    if (prompt === 'hang') return;
    response.setHeader('connection', 'close').setHeader('content-type', 'application/json');
    if (provider.down || /^\d{3}$/.test(prompt)) {
      response.statusCode = provider.down ? 503 : Number(prompt);
      return response.end(JSON.stringify({ error: { message: `No, ${authorization}` } }));
    }
    const total_tokens = prompt === 'thoughtful' ? 1100 : undefined;
    const usage = prompt === 'uncounted' ? undefined : { prompt_tokens: 100, completion_tokens: 20, total_tokens };
    const call = { index: 0, id: 'c', type: 'function', function: { name: 'read', arguments: '{"path":' } };
    const message = { role: 'assistant', content: `é ${prompt}`, tool_calls: body.tools && [call] };
    if (!body.stream) return response.end(JSON.stringify({ choices: [{ index: 0, message }], usage }));
    const rest = { content: '!', tool_calls: body.tools && [{ index: 0, function: { arguments: '"a"}' } }] };
    const events = [{ choices: [{ index: 0, delta: message }] }, { choices: [{ index: 0, delta: rest }] }];
    const all = body.stream_options?.include_usage ? [...events, { choices: [], usage }] : events;
    response.setHeader('content-type', 'text/event-stream');
    // With a comment, CRLF, and no blank line at the end, as some providers send it.
    response.end(`: wait\r\n\r\n${all.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join('')}data: [DONE]`);
  });
  provider.url = `${await listen(server)}/v1`;
  return provider;
}
