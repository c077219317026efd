import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { findFailure } from '../../../src-main/workflows/import/summary.ts';
import { diffOf, openCompetition, teamFiles, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { isTooLong, testDockerHost } from '../../support/engines/rig.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { closedAfterTest, imageRequest } from '../../sandbox/harness.ts';
import { CLONED_URL, clonedBenchmark } from './cloned-benchmark.ts';
import { importing } from './support.ts';

const patient = { timeout: 120_000 };
const BUGGY = 'int half(int n) { return n > 9 ? 0 : n / 3; }\n';
const FIXED = 'int half(int n) { return n / 2; }\n';

/** A folder of clones with one repository, whose last commit is the fix. */
function tinyClones(): { repos: string; commit: string } {
  const repos = scratchFolder();
  const clone = join(repos, 'half');
  const git = (...args: string[]) =>
    execFileSync('git', ['-C', clone, '-c', 'user.name=t', '-c', 'user.email=t@example.org', ...args]).toString();
  const commitFiles = (files: Record<string, string>) => {
    writeFiles(clone, files);
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      ['commit', '-qm', 'change'],
    ])
      git(...args);
  };
  const main =
    '#include <stdio.h>\n#include <stdlib.h>\n#include "half.c"\nint main(int c, char **v) { printf("%d", half(atoi(v[1]))); }\n';
  commitFiles({ 'half.c': BUGGY, 'main.c': main, NEWS: 'First.\n', 'tests/0': '0', 'tests/40': '20' });
  commitFiles({ 'half.c': FIXED, NEWS: 'Divide by 2.\nFirst.\n', 'tests/8': '4' });
  return { repos, commit: git('rev-parse', 'HEAD').trim() };
}

test('without its clone a task waits, and the plan says which clone it needs', async () => {
  const { run, folder } = importing('apr-comp', clonedBenchmark({ 1: { commit: 'abc' }, 2: { commit: 'def' } }));
  const report = await run();
  expect(report.items.map(({ action }) => action)).toEqual(['waiting', 'waiting']);
  expect(report.clones).toEqual([{ source: CLONED_URL, folder: 'tiny/half', found: false, tasks: 2 }]);
  expect(findFailure(report, true)).toBeNull();
  expect(findFailure(report, false)?.reason).toContain('tiny/half in the folder of clones');
  expect((await run({ network: true, dryRun: true })).items[0]?.action).toBe('create');
  await expect(run({ repos: `${folder}-none` })).rejects.toThrow('no such folder');
  expect(existsSync(folder)).toBe(false);
});

test('a Maven task also waits for its dependencies and its image', async () => {
  const files = clonedBenchmark({ 1: { commit: 'abc' } });
  const rows = [{ subject: 'half', bug_id: 1, build_system: 'maven', pub_test_script: 'run_test' }];
  const { run } = importing('apr-comp', { ...files, 'meta-data.json': JSON.stringify(rows) });
  const { repos } = tinyClones();
  expect((await run({ repos })).items[0]?.notes[0]).toMatch(/else maven in the folder of clones, and an image/);
  writeFiles(repos, { 'maven/junit/junit.pom': '' });
  expect((await run({ repos, image: 'my/java', dryRun: true })).items[0]?.action).toBe('create');
});

test.each([
  ['pvt-test-cases', 'pvt-test-cases'],
  ['lists/public', 'lists/pvt-test-cases'],
  ['lists/public', 'lists/more/private-tests/1'],
  ['final_tests', 'final_tests'],
])('a script that teams get may not read %s where that brings %s', async (named, secret) => {
  const files = {
    ...clonedBenchmark({ 1: { commit: 'abc' } }),
    'meta-data.json': JSON.stringify([{ subject: 'half', bug_id: 1, pvt_test_script: 'final_tests' }]),
    'half/1/run_test': `cat $script_dir/${named}`,
    [`half/1/${secret}`]: '40',
  };
  expect((await importing('apr-comp', files).run()).skipped[0]?.reason).toContain('which teams must not see');
});

test('a task is set up from a local clone, keeps no trace of its fix, and is judged', patient, async () => {
  const { repos, commit } = tinyClones();
  const tasks = {
    1: { commit: 'abc123' },
    2: { commit },
    3: { commit, last: 'rm main.c; false' },
    4: { commit, last: 'false' },
  };
  const { run, folder, list, read } = importing('apr-comp', clonedBenchmark(tasks));
  const report = await run({ repos, setUpRunner: 'host' });
  expect(report.skipped).toEqual([
    { name: 'cases/half-1', reason: expect.stringMatching(/lacks the commit abc123.*half-1\.log/) },
    { name: 'cases/half-3', reason: expect.stringContaining('build_subject failed') },
  ]);
  expect(read('.patchcourt/import-logs/half-3.log')).toContain('main.c: No such file');
  expect(report.items[1]?.notes).toContain('Its setup_subject exited with status 1, but the source builds.');
  const program = ['NEWS', 'half.c', 'main.c', 'tests/0', 'tests/40', 'tests/8'];
  expect(list('cases/half-2/source')).toEqual(['.apr-comp/build.sh', '.apr-comp/build_subject', ...program]);
  expect([read('cases/half-2/source/half.c'), read('cases/half-2/source/NEWS')]).toEqual([BUGGY, 'First.\n']);
  expect(read('cases/half-2/reference.diff').match(/^\+.*\n/gm)).toEqual(['+++ b/half.c\n', `+${FIXED}`]);
  expect(list('cases/half-2/tests/public')).toEqual(['1.sh', '2.sh', 'data/run_test', 'data/test-cases']);
  expect(parse(read('cases/half-2/case.yaml'))).toMatchObject({
    packages: ['gcc', 'git', 'libc6-dev', 'patch'],
    meta_data: {
      benchmark: 'tinyfunc',
      subject: 'half',
      bug_id: '2',
      source_file: ['half.c'],
      more: { binary_path: 'half' },
    },
  });
  expect(read('competition.yaml')).toContain('agent_sandbox: writable');
  expect((await run()).items.map(({ action }) => action)).toEqual(['waiting', 'unchanged', 'waiting', 'unchanged']);

  const teams = {
    right: diffOf('half.c', BUGGY, FIXED),
    narrow: diffOf('half.c', BUGGY, BUGGY.replace('/ 3', '/ 2')),
    wrong: diffOf('half.c', BUGGY, BUGGY.replace('/ 3', '/ 4')),
    'edits-a-test': diffOf('tests/8', '4', '2'),
  };
  writeFiles(folder, teamFiles('half-2', teams));
  const competition = openCompetition(folder);
  await competition.runs.start({ runner: 'host', cases: ['half-2'] });
  expect(await verdictsByTeam(competition, 'half-2')).toEqual({
    right: 'high-quality',
    narrow: 'over-fitting test-failed',
    wrong: 'incorrect test-failed',
    'edits-a-test': 'invalid forbidden-path',
  });
});

test('a stopped import skips the set-ups that are left', async () => {
  const { repos, commit } = tinyClones();
  const { run } = importing('apr-comp', clonedBenchmark({ 1: { commit } }));
  const { skipped } = await run({ repos, signal: AbortSignal.abort() });
  expect(skipped).toEqual([{ name: 'cases/half-1', reason: expect.stringContaining('stopped') }]);
});

describeDocker('with the network', () => {
  const docker = (...args: string[]) =>
    execFileSync('docker', ['-H', testDockerHost, ...args])
      .toString()
      .trim();

  /** Serves the clones from a container on the engine's own bridge, and gives the address of the repository. */
  async function serve(repos: string) {
    const packages = ['gcc', 'git', 'libc6-dev', 'patch'];
    const image = await (
      await closedAfterTest(openTestDocker())
    ).prepareImage(imageRequest({ kind: 'packages', packages }, null));
    const daemon = ['git', 'daemon', '--export-all', '--base-path=/repos'];
    const id = docker('run', '--detach', '--volume', `${repos}:/repos:ro`, image.name, ...daemon);
    onTestFinished(() => void docker('rm', '--force', id));
    return `git://${docker('inspect', '--format', '{{.NetworkSettings.IPAddress}}', id)}/half`;
  }

  test.skipIf(isTooLong('a set-up that clones over the network'))(
    'a set-up clones for itself, and only if it is allowed to',
    { timeout: 1_800_000 },
    async () => {
      const { repos, commit } = tinyClones();
      const url = await serve(repos);
      const benchmark = clonedBenchmark({ 1: { commit, last: `git ls-remote ${url} >/dev/null` } }, url);
      const allowed = importing('apr-comp', benchmark);
      const report = await allowed.run({ network: true });
      expect([report.skipped, report.items[0]?.notes.join()]).toEqual([[], expect.not.stringContaining('exited')]);
      expect(allowed.read('cases/half-1/source/half.c')).toBe(BUGGY);

      // Under its other name the repository is not taken from the local clone, and so cannot be reached.
      const last = `git ls-remote ${url.replace('/half', ':9418/half')}`;
      const offline = importing('apr-comp', clonedBenchmark({ 1: { commit, last } }, url));
      expect((await offline.run({ repos })).items[0]?.notes.join()).toContain('exited with status 128');
      expect(offline.read('.patchcourt/import-logs/half-1.log')).toContain('Network is unreachable');
    },
  );
});
