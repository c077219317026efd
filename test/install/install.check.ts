import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../support/files/scratch.ts';

const root = join(import.meta.dirname, '../..');
const run = promisify(execFile);
const nodes = [process.execPath, process.env.PATCHCOURT_TEST_OTHER_NODE].filter(Boolean);

const sources = {
  async 'npm pack'() {
    const folder = scratchFolder();
    await run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], { cwd: root });
    return join(folder, readdirSync(folder)[0]);
  },
  'a git URL': async () => `git+${pathToFileURL(root)}`,
};

const installs = Object.keys(sources).flatMap((source) => nodes.map((node) => [source, node]));

test.each(installs)('installed from %s on %s, it judges the demo and serves it', async (source, node) => {
  const cwd = scratchFolder({ 'package.json': '{}' });
  const outside = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
  );
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const env = {
    ...Object.fromEntries(outside),
    PATH: [dirname(node), ...path].join(delimiter),
    PATCHCOURT_HOME: join(cwd, 'home'),
    // No engine, so this is the host runner's demo; the bundled competition's own test covers Docker.
    DOCKER_HOST: `unix://${cwd}/none.sock`,
  };
  await run('npm', ['install', await sources[source]()], { cwd, env });
  expect(
    readdirSync(join(cwd, 'node_modules/patchcourt')).filter((name) => /^(src|test|cases|scripts)/.test(name)),
  ).toEqual([]);

  const bin = join(cwd, 'node_modules/.bin/patchcourt');
  const demo = await run(bin, ['demo', 'demo', '--json'], { cwd, env });
  const repair = JSON.parse(demo.stdout).tracks.find(({ id }) => id === 'repair');
  expect(repair.rows[0].score).toBeGreaterThan(0);
  expect(demo.stderr).toMatch(/need Docker/);

  const server = spawn(bin, ['serve', 'demo'], { cwd, env });
  onTestFinished(async () => void (server.kill() && (await once(server, 'exit'))));
  let said = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (said += chunk));
  const [url] = await vi.waitUntil(() => /http:\S+token=\w+/.exec(said), { timeout: 60_000 });
  const welcome = await fetch(url, { redirect: 'manual' });
  const headers = { cookie: welcome.headers.get('set-cookie').split(';')[0] };
  const page = await (await fetch(new URL('/', url), { headers })).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url), { headers });
  expect(script.status).toBe(200);
  expect(await (await fetch(new URL('/api/ranking/report', url), { headers })).text()).toContain(repair.rows[0].team);
});
