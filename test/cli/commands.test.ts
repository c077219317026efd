import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { patchcourt, startPatchcourt } from '../support/cli.ts';
import { DOUBLE, rulesFile, teamFiles } from '../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';

const host = ['--runner', 'host'];
const RIGHT = DOUBLE.fix('echo $((n + n))');
const SQUARES = DOUBLE.fix('echo $((n * n))');

test('from an empty folder to a ranking', async () => {
  const folder = join(scratchFolder(), 'coupe d’hiver');
  expect((await patchcourt('init', folder)).status).toBe(0);
  writeFiles(folder, {
    ...DOUBLE.files(),
    ...teamFiles('double', { '007': RIGHT, no: SQUARES }),
    'mine.diff': SQUARES,
  });
  expect((await patchcourt('check', folder, ...host, '--json')).json()).toMatchObject([
    { case: 'double', ok: true, problems: [] },
  ]);

  const run = await patchcourt('run', folder, ...host, '--json');
  expect([run.status, run.json()]).toMatchObject([0, { builds: 2, reused: 0 }]);
  expect(run.stderr).toContain('007 on double: high-quality');

  const tried = await patchcourt('try', folder, ...host, '--case', 'double', '--patch', join(folder, 'mine.diff'));
  expect([tried.status, tried.stdout]).toEqual([1, expect.stringContaining('double: over-fitting')]);
  const whole = await patchcourt(
    'try',
    folder,
    ...host,
    '--track',
    'repair',
    '--patch',
    join(folder, 'entries/007'),
    '--json',
  );
  expect([whole.status, whole.json().scores]).toEqual([0, [{ track: 'repair', score: 4 }]]);

  expect((await patchcourt('results', folder, '--json')).json()).toMatchObject([
    { track: 'repair', team: '007', case: 'double', outcome: 'judged', reason: null, usage: { tokens: null } },
    { team: 'no', patches: [{ name: '1.diff', label: 'over-fitting', audit: 'pass' }] },
  ]);
  const { tracks } = (await patchcourt('rank', folder, '--json')).json();
  expect(tracks[1].rows).toMatchObject([
    { rank: 1, team: '007', score: 4 },
    { rank: 2, team: 'no', score: -1 },
  ]);

  const [json, bundle] = [join(folder, 'ranking.json'), join(folder, 'ranking.zip')];
  await patchcourt('export', folder, '--format', 'json', '--out', json, '--track', 'repair');
  expect(JSON.parse(readFileSync(json, 'utf8')).tracks).toEqual([tracks[1]]);
  const { sha256 } = (await patchcourt('export', folder, '--format', 'bundle', '--out', bundle, '--json')).json();
  expect((await patchcourt('verify', bundle, '--hash', sha256)).status).toBe(0);
  expect((await patchcourt('verify', bundle, '--hash', '0'.repeat(64))).status).toBe(1);
});

test('what cannot start exits 2 with one message and leaves no trace', async () => {
  const folder = scratchFolder({
    'competition.yaml': 'name: Cup\ntracks:\n  - id: a\n    scoring: patch-quality\n    piont: 1\n',
  });
  const { status, stdout, stderr } = await patchcourt('run', folder, '--json');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^patchcourt: .*competition\.yaml:5: .*piont.*points.*\n$/);
  expect(existsSync(join(folder, '.patchcourt'))).toBe(false);

  writeFiles(folder, { ...rulesFile(), ...DOUBLE.files(), ...teamFiles('double', { a: RIGHT }) });
  expect(await patchcourt('run', folder, '--case', 'duoble')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"double"'),
  });
  const noEngine = await startPatchcourt(['run', folder], { DOCKER_HOST: `unix://${folder}/none.sock` }).ended;
  expect(noEngine).toMatchObject({ status: 2, stderr: expect.stringMatching(/^patchcourt: .*--runner host.*\n$/) });
});

test('a check that is stopped finds no fault with the cases that it did not reach', async () => {
  const reached = join(scratchFolder(), 'reached');
  const folder = scratchFolder({ ...rulesFile(), ...DOUBLE.files('double', { build: `: >${reached}; sleep 200` }) });
  const check = startPatchcourt(['check', folder, ...host]);
  await vi.waitUntil(() => existsSync(reached), { timeout: 120_000 });
  check.child.kill('SIGINT');
  expect(await check.ended).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('1 case not checked'),
    stderr: expect.not.stringContaining('not ok'),
  });
});

test.each(['SIGINT', 'SIGKILL'])('a run that got %s resumes', async (signal) => {
  const gate = join(scratchFolder(), 'gate');
  const waits = DOUBLE.fix(`: >${gate}.reached; until [ -e ${gate} ]; do sleep 0.1; done; echo $((n + n))`);
  const folder = scratchFolder({
    ...rulesFile(),
    ...DOUBLE.files('double', { limits: { test_seconds: 200 } }),
    ...teamFiles('double', { a: RIGHT, b: waits }),
  });
  const first = startPatchcourt(['run', folder, ...host, '--jobs', '1']);
  await vi.waitUntil(() => existsSync(`${gate}.reached`), { timeout: 120_000 });
  first.child.kill(signal);
  expect((await first.ended).status).toBe(signal === 'SIGINT' ? 1 : null);
  writeFiles('/', { [gate]: '' });
  expect((await patchcourt('run', folder, ...host, '--json')).json()).toMatchObject({
    builds: 1,
    reused: 1,
    faults: [],
  });
});
