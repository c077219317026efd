import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { prepareRuntime } from '../../../src-main/agent/runtime/runtime.ts';
import { fileOf } from '../../../src-main/model/index.ts';
import { loginForImage } from '../../../src-main/sandbox/docker/images/registry-login.ts';
import { ImageSupplyFault } from '../../../src-main/sandbox/images/pull-failure.ts';
import { throwIfUnstartable } from '../../../src-main/sandbox/kubernetes/pod-status.ts';
import { changedRunner } from '../../../src-main/sandbox/runners/changed-runner.ts';
import { openRunner } from '../../../src-main/sandbox/runners/runners.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { inboxOf } from '../../../src-main/workflows/triage/inbox/inbox.ts';
import { competitionOf, DOUBLE, rulesFile, under, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { judgeOn } from '../../support/competitions/judge-on.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { freePort, startServer } from '../../support/engines/remote-engines.ts';
import { scratchBlobs, scratchFolder } from '../../support/files/scratch.ts';
import { agentFiles } from '../support.ts';

const [ENTRY, ORGANIZER] = ['broken-image', 'organizer-fault image-unavailable'];

function blameFor(runner, image: string) {
  const tools = { runner, blobs: scratchBlobs(), signal: new AbortController().signal, onProgress: () => undefined };
  return prepareRuntime(tools, {}, { image, requirements: [] }).then(
    ({ reason }) => reason,
    ({ reason }) => `organizer-fault ${reason}`,
  );
}

const configWith = (auths) => scratchFolder({ 'config.json': JSON.stringify({ auths }) });

test("a name with no registry gets the default registry's login, and a broken file none", () => {
  const env = { DOCKER_CONFIG: configWith({ 'https://index.docker.io/v1/': { auth: btoa('hub:x') } }) };
  const names = ['debian:12', 'team/agent:1', 'other.test/agent'];
  expect(names.map((name) => loginForImage(name, env).username)).toEqual(['hub', 'hub', undefined]);
  expect(loginForImage('debian', { DOCKER_CONFIG: scratchFolder({ 'config.json': '{' }) })).toBeUndefined();
});

const RESOLVING = 'failed to pull and unpack image "r.test/a:1": failed to resolve reference "r.test/a:1"';

test.each([
  [`rpc error: code = NotFound desc = ${RESOLVING}: r.test/a:1: not found`, ENTRY],
  ['reading manifest 1 in r.test/a: manifest unknown', ENTRY],
  [`${RESOLVING}: unexpected status from HEAD request: 429 Too Many Requests`, ORGANIZER],
  [`${RESOLVING}: unexpected status from HEAD request: 503 Service Unavailable`, ORGANIZER],
  [`${RESOLVING}: failed to do request: dial tcp: lookup r.test: no such host`, ORGANIZER],
  [`${RESOLVING}: pull access denied, repository does not exist or may require authorization`, ORGANIZER],
  ['(Mirrors also failed: [m.test/a:1: 502 Bad Gateway]): r.test/a:1: manifest unknown', ORGANIZER],
  ['Back-off pulling image "r.test/a:1"', ORGANIZER],
])('on a cluster, %s', async (message, blame) => {
  const pod = {
    spec: { containers: [{ image: 'r.test/a:1', imagePullPolicy: 'IfNotPresent' }] },
    status: { containerStatuses: [{ name: 'main', state: { waiting: { reason: 'ErrImagePull', message } } }] },
  };
  const prepareImage = async ({ source }) => (source.kind === 'image' ? throwIfUnstartable(pod) : { id: 'managed' });
  expect(await blameFor({ kind: 'kubernetes', prepareImage }, 'r.test/a:1')).toBe(blame);
});

test('an entry that names a registry in trouble keeps the case in its denominator', async () => {
  const competition = competitionOf({
    ...rulesFile({ denominator: { 'organizer-fault': 'void-case' } }),
    ...DOUBLE.files('double', { track: 'build' }),
    ...under('entries/a/agent', agentFiles('', { runtime: { type: 'image', image: 'r.test/a:1' } })),
  });
  const host = await openRunner('host', { owner: 'test' });
  const prepareImage = (request) =>
    request.source.name ? Promise.reject(new ImageSupplyFault('Access denied.')) : host.prepareImage(request);
  await judgeOn(competition, changedRunner(host, { prepareImage }));
  expect(await verdictsByTeam(competition)).toEqual({ a: ORGANIZER });
  expect(rankSnapshot(await competition.snapshot()).tracks[0]).toMatchObject({
    provisional: true,
    rows: [{ score: 0 }],
  });
  expect(await inboxOf(competition)).toMatchObject([{ kind: 'fault', counts: true }]);
});

describeDocker("a failed pull of an entry's image", () => {
  test("is the entry's failure only if the registry, asked with the user's login, has no such image", async () => {
    const [port, runner] = [await freePort(), await openTestDocker()];
    onTestFinished(() => runner.close());
    // The rig's engine has a loopback of its own.
    const state = dirname(process.env.PATCHCOURT_TEST_DOCKER_HOST.replace('unix://', ''));
    const enter = ['--net', '--target', readFileSync(join(state, 'pid'), 'utf8').trim()];
    const program = ['python3', join(import.meta.dirname, '../../rig/troubled-registry.py'), String(port)];
    const server = await startServer('nsenter', [...enter, ...program], 'listening on');
    onTestFinished(() => void server.kill());
    onTestFinished(() => void vi.unstubAllEnvs());
    const registry = `127.0.0.1:${port}`;
    const blame = (name: string) => blameFor(runner, `${registry}/${name}:1`);

    vi.stubEnv('DOCKER_CONFIG', configWith({}));
    expect(await blame('absent')).toBe(ORGANIZER);
    vi.stubEnv('DOCKER_CONFIG', configWith({ [registry]: { auth: btoa('organizer:secret') } }));
    const expected = {
      absent: ENTRY,
      Capital: ENTRY,
      limited: ORGANIZER,
      down: ORGANIZER,
      private: ORGANIZER,
      page: ORGANIZER,
    };
    for (const [name, whose] of Object.entries(expected)) expect([name, await blame(name)]).toEqual([name, whose]);
    expect(await blameFor(runner, `sha256:${'0'.repeat(64)}`)).toBe(ENTRY);

    const blobs = scratchBlobs();
    const context = [fileOf(blobs, 'Dockerfile', `FROM --platform=linux/amd64 ${registry}/absent:1 AS base\n`)];
    const source = { kind: 'dockerfile', dockerfile: 'Dockerfile', context };
    const request = { source, arch: null, blobs, signal: new AbortController().signal, onProgress: () => undefined };
    // Only a request that is logged in hears this.
    await expect(runner.prepareImage(request)).rejects.toThrow('manifest unknown');

    server.kill();
    await new Promise((resolve) => server.once('exit', resolve));
    expect(await blame('absent')).toBe(ORGANIZER);
  });
});
