import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hashBytes } from '../../../src-main/lib/hash.ts';
import { candidateEndpoints, connectionOptions } from '../../../src-main/sandbox/docker/connection/endpoint.ts';
import { readFrames } from '../../../src-main/sandbox/docker/frames.ts';
import { diagnose } from '../../../src-main/sandbox/runners/doctor.ts';
import { openRunner } from '../../../src-main/sandbox/runners/runners.ts';
import { parseMeasurement } from '../../../src-main/sandbox/supervision/cgroup.ts';
import { EndMark } from '../../../src-main/sandbox/supervision/end-mark.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

test('looks for an engine by setting, DOCKER_HOST, DOCKER_CONTEXT, current context and the usual places', () => {
  const context = (name: string) => ({
    [`.docker/contexts/meta/${hashBytes(name)}/meta.json`]: JSON.stringify({
      Endpoints: { docker: { Host: `unix:///${name}` } },
    }),
  });
  const home = scratchFolder({
    '.docker/config.json': '\uFEFF{"currentContext":"a"}',
    ...context('a'),
    ...context('b'),
  });
  const poll = (env: Record<string, string>, setting: string | null = null, platform = 'linux') =>
    candidateEndpoints({ env, setting, platform, home }).map(({ address }) => address);
  expect(poll({ DOCKER_HOST: 'unix:///c' }, 'unix:///d')).toEqual(['unix:///d']);
  expect(poll({ DOCKER_HOST: 'unix:///c', DOCKER_CONTEXT: 'b' })).toEqual(['unix:///c']);
  expect(poll({ DOCKER_CONTEXT: 'b' })).toEqual(['unix:///b']);
  expect(poll({})).toEqual(['unix:///a']);
  expect(poll({ DOCKER_CONTEXT: 'default', XDG_RUNTIME_DIR: '/run/user/7' })).toContain(
    'unix:///run/user/7/docker.sock',
  );
  expect(poll({ DOCKER_CONTEXT: 'default' }, null, 'win32')[0]).toBe('npipe:////./pipe/docker_engine');
  expect(() => poll({ DOCKER_CONTEXT: 'gone' })).toThrow('no Docker context "gone"');
});

test('a socket overrides the host that dockerode would take from the environment', () => {
  const options = connectionOptions({ address: 'unix:///a', chosenBy: null, tlsFolder: null }, {});
  expect({ host: 'elsewhere', protocol: 'ssh', ...options }).toMatchObject({
    host: undefined,
    protocol: 'http',
    socketPath: '/a',
  });
});

test('an engine that is down gets one plain message', async () => {
  const dockerHost = `unix://${join(scratchFolder(), 'none.sock')}`;
  const detail = `No Docker engine answers at ${dockerHost}, which comes from your settings.`;
  const cure = 'Start that engine, or choose another.';
  const opening = openRunner('docker', { owner: 'x', dockerHost });
  await expect(opening).rejects.toMatchObject({ reason: 'engine-down', message: `${detail} ${cure}` });
  expect((await diagnose({ dockerHost }))[0]).toMatchObject({ id: 'engine', status: 'problem', detail, cure });
});

test('decodes frames wherever the chunks are cut', async () => {
  const frame = (type: number, text: string) => [type, 0, 0, 0, 0, 0, 0, text.length, ...Buffer.from(text)];
  const bytes = Buffer.from([...frame(1, 'out'), ...frame(2, ''), ...frame(2, 'err'), ...frame(3, 'oops')]);
  for (let cut = 0; cut <= bytes.length; cut++) {
    const seen = { stdout: '', stderr: '', engine: '' };
    for await (const { stream, data } of readFrames([bytes.subarray(0, cut), bytes.subarray(cut)]))
      seen[stream] += data;
    expect(seen).toEqual({ stdout: 'out', stderr: 'err', engine: 'oops' });
  }
});

test('reads cgroup v2, and leaves a missing figure null', () => {
  const lines = ['cpu.stat usage_usec 1500000', 'memory.events oom 5', 'memory.events oom_kill 2', 'pids.events max 0'];
  const figures = { cpuSeconds: 1.5, peakMemoryBytes: null, oomKills: 2, processLimitHits: 0, diskFull: null };
  expect(parseMeasurement(lines)).toEqual({ ...figures, method: 'cgroup-v2' });
  expect(parseMeasurement([...lines, 'memory.peak 4096']).peakMemoryBytes).toBe(4096);
});

test('takes the end mark out wherever the chunks are cut, and nothing else', () => {
  const output = Buffer.from([1, 0xfe, 2, 0xfe]);
  for (let cut = 0; cut < 32; cut++) {
    const mark = new EndMark();
    const bytes = Buffer.concat([output, Buffer.from([0xfe]), Buffer.from(`${mark.format.slice(4)}0\n`)]);
    const parts = [bytes.subarray(0, cut), bytes.subarray(cut)].map((chunk) => mark.split('stdout', chunk));
    expect(Buffer.concat(parts.map(({ before }) => before))).toEqual(output);
    expect(parts.map(({ after }) => after).join('')).toBe('0\n');
    expect(mark.isOnBothStreams).toBe(false);
    mark.split('stderr', bytes);
    expect(mark.isOnBothStreams).toBe(true);
  }
});
