import { execSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { patchcourt, startPatchcourt } from '../support/cli.ts';
import { DOUBLE, openCompetition, rulesFile, teamFiles } from '../support/competitions/competitions.ts';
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

async function stopDuringBuild(command: string) {
  const reached = join(scratchFolder(), 'reached');
  const folder = scratchFolder({ ...rulesFile(), ...DOUBLE.files('double', { build: `: >${reached}; sleep 200` }) });
  const started = startPatchcourt([command, folder, ...host]);
  await vi.waitUntil(() => existsSync(reached), { timeout: 120_000 });
  started.child.kill('SIGINT');
  return started.ended;
}

test('a freeze that is stopped says so, and reports no bug', async () => {
  expect(await stopDuringBuild('freeze')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/patchcourt: The command was stopped before it had finished\. .*\n$/),
  });
});

test('a check that is stopped finds no fault with the cases that it did not reach', async () => {
  expect(await stopDuringBuild('check')).toMatchObject({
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

test('failing lines name the command that prints their log, and a result can be saved', async () => {
  const folder = join(scratchFolder(), "otter's cup");
  // Far more than one chunk, so that colour codes and line ends fall across chunks.
  const build = `yes "$(printf '\\033[1;31mré\\033[0m\\r')" | head -n 40000; printf 'bell\\007\\n'; sh -n double.sh`;
  writeFiles(folder, {
    ...rulesFile(),
    ...DOUBLE.files('double', { build }),
    ...DOUBLE.files('quiet'),
    ...DOUBLE.files('unsound'),
    'cases/unsound/reference.diff': DOUBLE.fix('echo $((n * n)); echo doubt >&2'),
    ...teamFiles('double', { right: RIGHT, squares: SQUARES, broken: DOUBLE.fix('if'), lost: 'No diff.\n' }),
  });
  const paste = (text: string, line: RegExp) => {
    const command = text
      .split('\n')
      .find((each) => line.test(each))
      .replace(/^.*?patchcourt log/, 'log');
    return execSync(`"${process.execPath}" dist/main/cli.js ${command}`, { encoding: 'utf8' });
  };
  const log = (...flags: string[]) => patchcourt('log', folder, '--case', 'double', ...flags);

  const check = await patchcourt('check', folder, ...host, '--tries', '1');
  expect(check.stdout).not.toMatch(/double: .*patchcourt log/);
  expect(paste(check.stdout, /unsound: .*patchcourt log/)).toMatch(/reference[^]*test five[^]*25\n[^]*doubt/);

  await patchcourt('run', folder, ...host, '--case', 'double');
  const saved = join(scratchFolder(), 'evidence');
  const results = await patchcourt('results', folder, '--save', saved);
  expect(results.stdout).not.toMatch(/right.*patchcourt log/);
  expect(paste(results.stdout, /broken/)).toMatch(/syntax error[^]*Failed \(build-failed\)/i);
  const [squares, lost, right, raw, mistyped, empty] = await Promise.all([
    log('--team', 'squares', '--stage', 'tests'),
    log('--team', 'lost'),
    log('--team', 'right'),
    log('--raw', '--team', 'right'),
    log('--stage', 'nonsense'),
    patchcourt('log', folder, '--case', 'quiet', '--stage', 'reference'),
  ]);
  expect(squares.stdout).toMatch(/25\n/);
  expect(lost.stdout).toContain('Failed (');
  expect(empty).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('The log is empty') });
  expect(right.stdout === `${'ré\n'.repeat(40000)}bell\ufffd\n`).toBe(true);
  expect(mistyped).toMatchObject({ status: 2, stderr: expect.stringContaining('These are: build, reference') });

  const read = (path: string) => readFileSync(join(saved, path), 'utf8');
  expect(raw.stdout === read('right/double/patches/1.diff/build.log')).toBe(true);
  expect(read('squares/double/patches/1.diff/submitted.diff')).toBe(SQUARES);
  const five = ['input', 'expected', 'output'].map((name) =>
    read(`squares/double/patches/1.diff/tests/private/five/${name}`),
  );
  expect(five).toEqual(['5\n', '10\n', '25\n']);
  expect(await patchcourt('results', folder, '--save', saved)).toMatchObject({ status: 2 });

  const { store, blobs } = openCompetition(folder);
  rmSync(blobs.path(store.attempts.selectedFor('broken', 'double').facts.patches[0].build.log));
  rmSync(saved, { recursive: true });
  expect(await patchcourt('results', folder, '--save', saved)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/No longer stored: .*build.log\n$/),
  });
  expect(read('squares/double/patches/1.diff/applied.diff')).toContain('n * n');
});
