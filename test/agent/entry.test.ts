import { expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { openAgent } from '../../src-main/agent/entry/check.ts';
import { inspectAgent } from '../../src-main/agent/entry/inspect.ts';
import { scaffoldAgent } from '../../src-main/agent/entry/scaffold.ts';
import { AgentClock } from '../../src-main/agent/run/clock.ts';
import { busyGpus, measureGpuSeconds } from '../../src-main/agent/run/gpu.ts';
import { readAgentSettings, savedAgentSettings } from '../../src-main/agent/settings.ts';
import { describeProblem } from '../../src-main/lib/errors.ts';
import { storeTree } from '../../src-main/model/content/tree.ts';
import { addVersion } from '../../src-main/workflows/entries/intake.ts';
import { competitionOf, DOUBLE } from '../support/competitions/competitions.ts';
import { scratchBlobs, scratchFolder, sourceOf } from '../support/files/scratch.ts';
import { agentFiles, MANIFEST } from './support.ts';

function open(files) {
  const blobs = scratchBlobs();
  return openAgent(blobs, storeTree(blobs, sourceOf({ ...agentFiles(''), ...files }, blobs).tree));
}

test.each([
  [agentFiles('', { schema_version: '2.0' }), /agent\.yaml:1: .*0\.1/],
  [agentFiles('', { entrypoint: ['python3', '-m', 'src.other'] }), /needs src\/other\.py/],
  [agentFiles('', { runtime: { type: 'image' } }), /needs an image/],
  [agentFiles('', { runtime: { type: 'managed', profile: 'ruby' } }), /no managed runtime "ruby"/],
  [{ 'requirements.lock': '# pins\nrequests>=2\n' }, /requirements\.lock:2: .*not an exact pin/],
  [{ 'requirements.lock': '--index-url elsewhere\n' }, /not an exact pin/],
  [{ 'requirements.lock': 'a==1 ; os_name=="posix" --no-binary a\n' }, /not an exact pin/],
  [{ 'src/.env': '' }, /src\/\.env: /],
  [{ 'src/id': `-----BEGIN RSA ${'PRIVATE'} KEY-----\nMIIE\n` }, /private key/],
])('a broken agent is refused with its cause: %#', (files, cause) => {
  expect(() => open(files)).toThrow(cause);
});

test('an agent is read as Windows saves it, with pins as lock tools write them', () => {
  const saved = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  const lock = 'a[x]==1.0 ; python_version < "4" \\\n    --hash=sha256:00ff\n    # via b\nB==2 # why';
  expect(open({ 'agent.yaml': saved(stringify(MANIFEST)), 'requirements.lock': saved(lock) })).toMatchObject({
    entrypoint: MANIFEST.entrypoint,
    requirements: ['a[x]==1.0 ; python_version < "4" --hash=sha256:00ff', 'B==2'],
  });
});

test('a pin that is continued over 200,000 lines is refused', () => {
  const lock = `${'a \\\n'.repeat(200_000)}==1`;
  expect(() => open({ 'requirements.lock': lock })).toThrow('is not an exact pin');
});

test("the letter case of an agent's file names does not matter", () => {
  const blobs = scratchBlobs();
  const { 'agent.yaml': manifest, ...rest } = agentFiles('');
  const { tree } = sourceOf({ ...rest, 'agent.YAML': manifest }, blobs);
  expect(openAgent(blobs, storeTree(blobs, tree)).entrypoint).toEqual(MANIFEST.entrypoint);
});

test('the scaffold is well formed, packs to the same bytes twice, and overwrites nothing', async () => {
  const folder = scratchFolder();
  scaffoldAgent(folder);
  const first = await inspectAgent(folder);
  expect(first).toMatchObject({ ok: true, files: 5, warnings: [] });
  expect(await inspectAgent(folder)).toEqual(first);
  expect(() => scaffoldAgent(folder)).toThrow(/here already/);
});

test('a version that cannot run is taken in as invalid', async () => {
  const path = scratchFolder(agentFiles('', { entrypoint: ['python', 'gone.py'] }));
  const { status, problem } = await addVersion(competitionOf(DOUBLE.files()), { team: 'a', path });
  expect([status, describeProblem(problem)]).toEqual(['invalid', expect.stringContaining('gone.py')]);
});

test('the clock stands still for a feedback build, but only so long', async () => {
  let nowMs = 500;
  const clock = new AgentClock(() => nowMs);
  clock.start();
  await clock.pauseFor(10, async () => (nowMs += 4000));
  nowMs += 1000;
  expect(clock.seconds()).toBe(1);
  await clock.pauseFor(10, async () => (nowMs += 60_000));
  expect(clock.seconds()).toBe(51);
});

test('GPU use counts the granted devices, and is null without an answer', async () => {
  expect([busyGpus('50\r\n100\r\n7\r\n', 2), busyGpus('50\n', 2), busyGpus('[N/A]\n', 1)]).toEqual([1.5, null, null]);
  const measure = (files) => {
    vi.stubEnv('PATH', scratchFolder(files));
    return measureGpuSeconds(1, AbortSignal.timeout(20)).finally(() => vi.unstubAllEnvs());
  };
  expect(await measure({ 'nvidia-smi': '#!/bin/sh\necho 100\n' })).toBeGreaterThan(0);
  expect(await measure({})).toBeNull();
});

test('a saved key does not follow the environment to another endpoint', () => {
  vi.stubEnv('PATCHCOURT_HOME', scratchFolder());
  const saved = { model_base_url: 'http://localhost:1/v1', model_key: 'secret' };
  savedAgentSettings.write(saved);
  const settings = [readAgentSettings({}), readAgentSettings({ PATCHCOURT_MODEL_BASE_URL: 'http://localhost:2' })];
  vi.unstubAllEnvs();
  expect(settings).toEqual([saved, { model_base_url: 'http://localhost:2' }]);
});
