import { expect, test, vi } from 'vitest';
import { readJson } from '../../src-main/model/content/blobs.ts';
import { MIB } from '../../src-main/model/settings/limits.ts';
import {
  caseFiles,
  competitionOf,
  DOUBLE,
  rulesFile,
  under,
  verdictsByTeam,
} from '../support/competitions/competitions.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { C, PYTHON } from '../support/engines/images.ts';
import { agentFiles, agentTeams, factsOf, KEY, startProvider, toldBy } from './support.ts';

const ASK = `
import urllib.request
token = Path(os.environ["BB_MODEL_TOKEN_FILE"]).read_text()
body = {"model": os.environ["BB_MODEL_NAME"], "messages": [{"role": "user", "content": "hello"}]}
url = os.environ["BB_MODEL_BASE_URL"] + "/chat/completions"
answer = json.load(urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), {"Authorization": "Bearer " + token})))
`;

// The words are spelled backwards here, since the agent's own source is in its file system too.
const SEARCH = `${ASK}
words = [word[::-1].encode() for word in ["CILBUP-YLNO", "ETAVIRP-YLNO", "ECNEREFER-YLNO", "YROTSIH-YLNO", "${[...KEY].reverse().join('')}"]]
found = set()
def look(path):
    try:
        data = Path(path).read_bytes()
        found.update(word.decode() + " in " + path for word in words if word in data)
    except OSError:
        pass
for folder, folders, names in os.walk("/"):
    if folder == "/":
        folders[:] = set(folders) - {"proc", "sys", "dev"}
    for name in names:
        if not os.path.islink(folder + "/" + name):
            look(folder + "/" + name)
for pid in filter(str.isdigit, os.listdir("/proc")):
    look(f"/proc/{pid}/environ"), look(f"/proc/{pid}/cmdline")
import socket
tell([sorted(found), [name for _, name in socket.if_nameindex()], answer["choices"][0]["message"]["content"]])
tell([os.access(path, os.W_OK) for path in ["/agent", "/workspace/input", "/workspace/input/task.json", "/workspace/output"]])
Path("/output/patches/1.diff").write_text(diff())
`;

describeDocker('agents in Docker', () => {
  test('an agent repairs an aarch64 case, with feedback from a build there', async () => {
    const settings = { track: 'build', arch: 'aarch64', packages: C, artifacts: ['sign.o'] };
    const competition = competitionOf({
      ...caseFiles(
        'sign',
        { ...settings, build: 'uname -m && gcc -c sign.c', limits: { feedback_builds: 1 } },
        { 'source/sign.c': '_Static_assert((char)-1 < 0, "char is unsigned");\n' },
      ),
      ...agentTeams({
        a: `
assert "char is unsigned" in Path(task["initial_build_log"]).read_text()
(repo / "sign.c").write_text((repo / "sign.c").read_text().replace("(char)", "(signed char)"))
for _ in range(2):
    done = subprocess.run([task["build_feedback"]["command"]], capture_output=True)
    tell([done.returncode, json.loads(done.stdout)])
report()`,
      }),
    });
    await competition.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(competition)).toEqual({ a: 'success' });
    const common = { schema_version: '0.1', attempt: 1, attempt_limit: 1 };
    expect(toldBy(competition, 'a', 'sign')).toMatchObject([
      [0, { ...common, ok: true, status: 'succeeded', log_excerpt: expect.stringContaining('aarch64') }],
      [1, { ...common, ok: false, error: 'attempt_limit_exceeded' }],
    ]);
  });

  test('each limit ends in its own reason, and none is the organizer’s fault', async () => {
    const limits = { agent_memory_mb: 128, agent_processes: 16, agent_disk_mb: 8, agent_cpu_seconds: 3, output_mb: 1 };
    const competition = competitionOf({
      ...rulesFile({ limits }),
      ...DOUBLE.files('double', { track: 'build', packages: PYTHON }),
      ...agentTeams({
        cpu: 'while True: pass',
        crash: 'fix(); report(); sys.exit(137)',
        disk: '(repo / "big").write_bytes(bytes(16 << 20))',
        killer: 'os.kill(-1, 9); os.kill(os.getpid(), 9)',
        memory: 'data = b"x" * (400 << 20)',
        output: 'while True: print("Killed" * 1000)',
        processes: '[subprocess.Popen(["sleep", "99"]) for _ in range(99)]',
      }),
      ...under('entries/no-image/agent', agentFiles('', { runtime: { type: 'image', image: 'Not An Image' } })),
    });
    await competition.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(competition)).toEqual({
      cpu: 'agent-failure cpu-limit',
      crash: 'agent-failure crash',
      disk: 'agent-failure disk-limit',
      killer: 'agent-failure crash',
      memory: 'agent-failure out-of-memory',
      'no-image': 'invalid-output broken-image',
      output: 'agent-failure output-limit',
      processes: 'agent-failure process-limit',
    });
  });

  test('an agent is measured, reaches only the gateway, and finds nothing private', async () => {
    const provider = await startProvider();
    vi.stubEnv('PATCHCOURT_MODEL_BASE_URL', provider.url).stubEnv('PATCHCOURT_MODEL_KEY', KEY);
    const competition = competitionOf({
      ...rulesFile({}, {}, { models: [{ name: 'small', input_usd_per_million: 10 }] }),
      ...DOUBLE.files('double', { packages: PYTHON }),
      ...under('cases/double', {
        'reference.diff': DOUBLE.fix('echo $((n * 2)) # ONLY-REFERENCE'),
        'source/.git/ORIG_HEAD': 'ONLY-HISTORY',
        'tests/public/word.sh': '# ONLY-PUBLIC\n',
        'tests/private/word.sh': 'echo ONLY-PRIVATE; test "$(echo 3 | sh double.sh)" = 6\n',
      }),
      ...agentTeams({ searcher: SEARCH, large: 'data = b"x" * (200 << 20); report("no_fix")' }),
    });
    await competition.runs.start({ runner: 'docker' }).finally(() => vi.unstubAllEnvs());
    expect(await verdictsByTeam(competition)).toEqual({ searcher: 'high-quality', large: 'no-fix no-fix' });
    expect(toldBy(competition, 'searcher')).toEqual([
      [['ONLY-PUBLIC in /workspace/input/tests/word.sh'], expect.arrayContaining(['lo']), 'é hello'],
      [false, false, false, true],
    ]);
    expect(toldBy(competition, 'searcher')[0][1]).not.toContain('eth0');
    expect(provider.requests).toMatchObject([{ authorization: `Bearer ${KEY}` }]);
    const { usage, transcript } = factsOf(competition, 'searcher');
    expect(usage).toMatchObject({ tokens: 120, costUsd: 0.001, modelCalls: 1, gpuSeconds: null });
    expect(readJson(competition.blobs, transcript)).toMatchObject([{ replies: [{ text: 'é hello' }] }]);
    const large = factsOf(competition, 'large').usage;
    expect(Math.abs(large.peakMemoryBytes / (200 * MIB) - 1)).toBeLessThan(0.1);
    expect(large.cpuSeconds).toBeGreaterThan(0);
    expect(large.methods.peakMemoryBytes).toMatch(/^cgroup-v[12]$/);
  });
});
