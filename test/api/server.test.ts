import { existsSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startServer } from '../../src-main/api/hosting/server.ts';
import { scratchFolder } from '../support/files/scratch.ts';

const RULES = { 'competition.yaml': 'name: Cup\ntracks: [{ id: build, scoring: build-success-rate }]\n' };

async function serve(files = {}) {
  vi.stubEnv('PATCHCOURT_HOME', scratchFolder());
  const server = await startServer({ folder: scratchFolder({ ...RULES, ...files }) });
  onTestFinished(() => server.close());
  const { origin, port, searchParams } = new URL(server.url);
  const authorization = `Bearer ${searchParams.get('token')}`;
  const api = (path: string, method = 'GET', body?: string) =>
    fetch(`${origin}/api/${path}`, { method, body, headers: { authorization, 'content-type': 'application/json' } });
  const statusOf = (path: string, headers: Record<string, string>) =>
    new Promise((resolve, reject) => {
      request({ host: '127.0.0.1', port, path, headers }, (reply) => resolve(reply.resume().statusCode))
        .on('error', reject)
        .end();
    });
  return { server, origin, port, authorization, api, statusOf };
}

test('only the holder of the token is answered, and only from the console itself', async () => {
  const { origin, port, authorization, statusOf } = await serve();
  const path = '/api/results/choices';
  expect(await statusOf(path, { authorization, origin })).toBe(200);
  expect(await statusOf(path, {})).toBe(401);
  expect(await statusOf(`${path}?token=wrong`, { authorization: 'Bearer wrong' })).toBe(401);
  expect(await statusOf(path, { authorization, host: `other.example:${port}` })).toBe(403);
  expect(await statusOf(path, { authorization, origin: 'http://other.example' })).toBe(403);
  expect(await statusOf(path, { authorization, 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await statusOf('/assets/..%2f..%2f..%2fpackage.json', { authorization })).toBe(404);
});

test('a port that is taken is refused with the cure', async () => {
  const { port } = await serve();
  await expect(startServer({ port: Number(port) })).rejects.toThrow(/cannot be used.*--port/);
});

test('an upload keeps its files inside its own folder, and goes with the server', async () => {
  const { server, api } = await serve();
  const { id } = await (await api('places/uploads', 'POST')).json();
  const put = async (path: string) =>
    (await api(`places/uploads/${id}?path=${encodeURIComponent(path)}`, 'PUT', 'text')).status;
  expect([await put('../out'), await put('/out'), await put('team/a b/1.diff')]).toEqual([400, 400, 200]);
  const place = await (await api(`places/uploads/${id}/finish`, 'POST')).json();
  const path = server.session.places.path(place.id);
  expect([place.name, readFileSync(join(path, 'a b/1.diff'), 'utf8')]).toEqual(['team', 'text']);
  expect(() => server.session.places.path(path)).toThrow('no longer at hand');
  await server.session.dispose();
  expect(existsSync(path)).toBe(false);
});

test('a case is not saved over a change that was made meanwhile, nor outside cases/', async () => {
  const before = 'track: build\nbuild: make\n';
  const { server, api } = await serve({ 'cases/one/case.yaml': before, 'cases/one/source/Makefile': 'all:\n' });
  const save = async (id: string, text: string) =>
    (await (await api('authoring/settings', 'POST', JSON.stringify({ case: id, before, text }))).json()).problem?.cause;
  expect(await save('..', before)).toContain('There is no case');
  expect(await save('one', 'track: other\n')).toContain('no track "other"');
  expect(await save('one', `${before}title: First\n`)).toBeUndefined();
  expect(await save('one', `${before}title: Second\n`)).toContain('changed meanwhile');
  expect((await server.session.competition.roster()).cases[0].settings.title).toBe('First');
});

test('results come a window at a time, with the counts of the whole', async () => {
  const ids = [1, 2, 10];
  const { api } = await serve(
    Object.fromEntries(
      ids.flatMap((n) => [
        [`cases/c${n}/case.yaml`, 'track: build\nimage: any\nbuild: make\n'],
        [`cases/c${n}/source/Makefile`, 'all:\n'],
        [`entries/t${n}/patches/c1/1.diff`, 'a patch\n'],
      ]),
    ),
  );
  const pairsOf = (rows) => rows.map((row) => `${row.team}/${row.case}`);
  const list = await (await api('results/list?team=t2&from=1&to=9')).json();
  expect([pairsOf(list.rows), list.shown, list.total]).toEqual([['t2/c2', 't2/c10'], 3, 9]);
  const matrix = await (await api('results/matrix?top=2&bottom=3&left=1&right=3')).json();
  expect([pairsOf(matrix.cells), matrix.teams]).toEqual([
    ['t2/c10', 't10/c10'],
    ['t1', 't2', 't10'],
  ]);
  expect(await (await api('results/matrix-part?top=2&bottom=3&left=1&right=3')).json()).toEqual({
    part: {
      cases: { from: 2, count: 3, items: [matrix.cases[2]] },
      teams: { from: 1, count: 3, items: ['t2', 't10'] },
      cells: [[[1], [1]]],
      states: { 1: expect.objectContaining({ outcome: null }) },
    },
    shown: 9,
    total: 9,
    checking: false,
  });
  const refusal = await api('results/list?status=won&from=0&to=1');
  expect([refusal.status, (await refusal.json()).problem.cause]).toEqual([400, expect.stringContaining('status')]);
});
