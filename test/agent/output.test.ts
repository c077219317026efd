import { expect, onTestFinished, test, vi } from 'vitest';
import { HostSandbox } from '../../src-main/sandbox/host/host-sandbox.ts';
import {
  competitionOf,
  DOUBLE,
  resultsOf,
  rulesFile,
  teamFiles,
  verdictsByTeam,
} from '../support/competitions/competitions.ts';
import { writeFiles } from '../support/files/scratch.ts';
import { agentLog, agentTeams, factsOf, startProvider, toldBy } from './support.ts';

// The output contract is the same on every runner, and the host's is the quickest.
async function judgeOn(track, agents, files = {}) {
  const competition = competitionOf({
    ...rulesFile({}, {}, { models: [{ name: 'm' }] }),
    ...DOUBLE.files('double', { track }),
    ...agentTeams(agents),
    ...files,
  });
  // Agents here mostly wait, for the judge or on purpose.
  await competition.runs.start({ runner: 'host', jobs: 4 });
  return competition;
}

test('the diff is derived from whatever changed in the work tree', async () => {
  const files = { 'cases/double/source/old': 'gone\n', 'cases/double/source/__pycache__/kept': '' };
  const code = `
fix(); (repo / "double.sh").chmod(0o755); (repo / "old").unlink(); (repo / "empty").touch()
(repo / "new folder").mkdir(); (repo / "new folder/é").write_text("no newline"); (repo / "new folder").chmod(0)
os.symlink("double.sh", repo / "link"); os.mkfifo(repo / "pipe"); (repo / "__pycache__/kept").unlink()
(repo / ".git").mkdir(); (repo / ".git/HEAD").touch(); report()`;
  const competition = await judgeOn('build', { a: code }, files);
  expect(await verdictsByTeam(competition)).toEqual({ a: 'success' });
  const { applied } = factsOf(competition, 'a').patches[0];
  const diff = competition.blobs.read(applied.diff).toString();
  expect(applied.filesChanged).toBe(5);
  for (const part of ['new mode 100755', 'deleted file mode', 'b/empty', '\\ No newline', 'new file mode 120000']) {
    expect(diff).toContain(part);
  }
});

test.each([
  ['relays its calls', 'Stays in the companion', 'tell("ready", port=1)'],
  ['reads its output', 'Sends the judge', ''],
])("an agent is not blamed if the judge's program that %s dies", async (_, docstring, lastWords) => {
  const dying = `import os\nfrom survey import tell\n${lastWords}\nos.kill(os.getpid(), 9)`;
  const isDoomed = (arg: string) => arg.startsWith(`"""${docstring}`);
  const { exec } = HostSandbox.prototype;
  let death: Promise<unknown> = Promise.resolve();
  const spy = vi.spyOn(HostSandbox.prototype, 'exec').mockImplementation(async function (spec) {
    if (spec.args?.some(isDoomed))
      return (death = exec.call(this, { ...spec, args: spec.args.map((arg) => (isDoomed(arg) ? dying : arg)) }));
    await death;
    return exec.call(this, spec);
  });
  onTestFinished(() => spy.mockRestore());
  const competition = await judgeOn('build', { a: 'fix(); report()' });
  expect(factsOf(competition, 'a').mishap).toMatchObject({
    kind: 'organizer-fault',
    reason: 'engine-error',
    mayBeProvoked: true,
  });
});

test('broken output is the entry’s own failure', async () => {
  const competition = await judgeOn('build', {
    'bad-name':
      'open(bytes(repo) + b"/\\xff", "w") if sys.platform == "linux" else (repo / ("a/" * 600)).mkdir(parents=True); report()',
    'bad-status': 'fix(); report("done")',
    'gave-up': 'fix(); report("no_fix")',
    huge: 'open(repo / "sparse", "w").truncate(1 << 30); report()',
    idle: 'report()',
    lines: '(repo / "blank").write_text("\\n" * 1_000_001); report()',
    'pipe-result': 'fix(); os.mkfifo(workspace / "output/agent-result.json")',
  });
  expect(await verdictsByTeam(competition)).toEqual({
    'bad-name': 'invalid-output broken-output',
    'bad-status': 'invalid-output broken-result',
    'gave-up': 'no-fix no-fix',
    huge: 'invalid-output broken-output',
    idle: 'no-fix no-fix',
    lines: 'invalid-output broken-output',
    'pipe-result': 'invalid-output broken-result',
  });
});

test('on a patch-quality track the first five diffs count however the agent ended, from when they were final', async () => {
  const competition = await judgeOn('repair', {
    forger: `
(patches / "1.diff").write_text(diff("echo 0")); (patches / "2.diff").write_text(diff("echo 1")); time.sleep(1.5)
(patches / "2.diff").write_text(diff()); os.utime(patches / "2.diff", (0, 0))`,
    hedger: 'report("no_fix"); time.sleep(1.5); (patches / "1.diff").write_text(diff("echo 0"))',
    lingerer: 'report("no_fix"); time.sleep(1.5)',
    many: 'for n in [10, 2, 3, 4, 5, 6]: (patches / f"{n}.diff").write_text(diff("echo 0"))\nsys.exit(1)',
    tree: 'fix(); sys.exit(1)',
  });
  const [forger, hedger, many] = ['forger', 'hedger', 'many'].map((team) => factsOf(competition, team));
  expect(many.patches.map(({ name }) => name)).toEqual(['2.diff', '3.diff', '4.diff', '5.diff', '6.diff']);
  expect(many.notes.join()).toContain('left out: 10.diff.');
  expect((await verdictsByTeam(competition)).tree).toBe('high-quality');
  expect(forger.usage.responseSeconds).toBe(forger.patches[1].writtenAtSeconds);
  expect(forger.usage.responseSeconds).toBeGreaterThan(1.4);
  expect(hedger.usage.responseSeconds).toBeGreaterThan(1.4);
  expect(factsOf(competition, 'lingerer').usage.methods.responseSeconds).toMatch(/no fix, and ran on for \d+ s/);
  expect(factsOf(competition, 'lingerer').usage.responseSeconds).toBeGreaterThan(1.4);
  expect(many.usage.responseSeconds).toBe(900);
});

test('feedback holds public results only, and a changed private test runs no agent again', async () => {
  const code = `
for line in ["echo 3", "echo 4"]:
    fix(line); tell(json.loads(subprocess.check_output("bb-build")))
tell(time.time()); report()`;
  const competition = await judgeOn('repair', { a: code });
  const told = toldBy(competition, 'a');
  expect(told.slice(0, 2)).toMatchObject([
    { status: 'failed', attempt: 1, log_excerpt: expect.stringContaining('FAILED two') },
    { status: 'succeeded', attempt: 2 },
  ]);
  expect(JSON.stringify(told)).not.toContain('five');
  writeFiles(competition.folder, {
    'cases/double/tests/private/six.in': '6\n',
    'cases/double/tests/private/six.out': '12\n',
  });
  expect(await competition.runs.start({ runner: 'host' })).toMatchObject({ judged: 1 });
  expect(agentLog(competition, 'a')).toContain('that run stands');
  expect(toldBy(competition, 'a')).toEqual(told);
});

test('a provider that is down ends the agent as the organizer’s fault', async () => {
  const provider = Object.assign(await startProvider(), { down: true });
  vi.stubEnv('PATCHCOURT_MODEL_BASE_URL', provider.url).stubEnv('PATCHCOURT_MODEL_RETRY_SECONDS', '1');
  const code = `
import urllib.request
headers = {"Authorization": "Bearer " + Path(os.environ["BB_MODEL_TOKEN_FILE"]).read_text()}
body = b'{"model": "m", "messages": [{"role": "user", "content": "hello"}]}'
try:
    urllib.request.urlopen(urllib.request.Request(os.environ["BB_MODEL_BASE_URL"] + "/chat/completions", body, headers))
finally:
    time.sleep(800)`;
  const competition = await judgeOn('build', { a: code }).finally(() => vi.unstubAllEnvs());
  expect(await verdictsByTeam(competition)).toEqual({ a: 'organizer-fault model-unavailable' });
});

test('the organizer can import usage for ready-made patches, but not over a measurement', async () => {
  const usage = 'usage:\n- { team: "007", case: double, tokens: 41 }\n- { team: a, case: double, tokens: 1 }\n';
  const files = { ...teamFiles('double', { '007': DOUBLE.fix('echo 4') }), 'usage.yaml': usage };
  expect(await resultsOf(await judgeOn('build', { a: 'report()' }, files))).toMatchObject([
    { team: '007', usage: { tokens: 41, cpu_seconds: null, methods: { tokens: 'imported by the organizer' } } },
    { team: 'a', usage: { tokens: 0 } },
  ]);
});
