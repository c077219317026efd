import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAgentAt } from '../../src-main/agent/entry/pack.ts';
import { requireAgentSandbox, scaffoldAgent } from '../../src-main/agent/index.ts';
import { readJson } from '../../src-main/model/content/blobs.ts';
import { dryRun } from '../../src-main/workflows/dry-run/index.ts';
import { exportKit } from '../../src-main/workflows/kit/index.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  DOUBLE,
  openCompetition,
  rulesFile,
  under,
  verdictsByTeam,
} from '../support/competitions/competitions.ts';
import { describeDocker, openTestDocker } from '../support/engines/engines.ts';
import { PYTHON } from '../support/engines/images.ts';
import { toolImage } from '../support/engines/tool-image.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { closedAfterTest } from '../sandbox/harness.ts';
import { agentFiles, agentTeams, factsOf, toldBy } from './support.ts';

const writable = (limits = {}) => rulesFile({}, { agent_sandbox: 'writable', limits });
const TOOL = `
setup, src = Path(os.environ["PATCHCOURT_SETUP"]), Path(os.environ["PATCHCOURT_EXPERIMENT"]) / "src"
meta = json.loads((setup / "meta-data.json").read_text())
ids = meta["failing_test_identifiers"] + meta["passing_test_identifiers"]
def status(script, *args): return subprocess.run([setup / script, *args], capture_output=True).returncode
`;
const keptOf = (competition, team, id) => readJson(competition.blobs, factsOf(competition, team, id).keptFiles);

const CANDIDATES = ['echo $((n * 2))', 'echo "$((n * 2)).001 "', 'echo $((n * n))', 'echo $((n * 2)); exit 3'];
const EVERY_KIND = {
  'source/double.sh': DOUBLE.broken,
  'reference.diff': DOUBLE.fix('echo $((n * 2)) # SECRET'),
  'check.sh': '#!/bin/sh\n[ "$(cut -c1 "$2")" = "$(cut -c1 "$3")" ]\n',
  'notes.txt': 'SECRET',
  'tests/public/zero.in': '0\n',
  'tests/public/zero.out': '0\n',
  "tests/public/it's three.in": '3\n',
  "tests/public/it's three.out": '6\n',
  'tests/public/wrong.in': '1\n',
  'tests/public/wrong.out': '7\n',
  'tests/public/script.sh': '[ "$(sh double.sh <"${0%/*}/two.txt")" = 4 ]\n',
  'tests/public/two.txt': '2\n',
  'tests/public/suite.tap':
    'echo 1..2; for n in 0 4; do [ "$(echo $n | sh double.sh)" = $((2 * n)) ] || printf "not "; echo "ok - doubles $n"; done\n',
  'tests/private/SECRET.in': '4 \n',
  'tests/private/SECRET.out': '8\n',
  'tests/private/suite.tap': 'echo 1..1; echo ok - SECRET\n',
};

test.each([{ tolerance: 0.01 }, { checker: 'check.sh' }])(
  "with %o, a tool's scripts answer as the judge does on every kind of test, and show nothing private",
  async (comparison) => {
    const settings = { track: 'repair', build: 'sh -n double.sh', run: 'sh double.sh', description: 'SECRET' };
    const suite = 'sh "$PATCHCOURT_TESTS/suite.tap"';
    const meta_data = { benchmark: 'bench', subject: 'my double', bug_id: '007', line_numbers: [2] };
    const tool = `${TOOL}
tell(meta)
for at, line in enumerate(${JSON.stringify(CANDIDATES)}):
    (src / "double.sh").write_text("read n\\n" + line + "\\n")
    assert status("build_subject") == 0
    tell({"passed": sorted(id for id in ids if status("run_test", id) == 0), "all": status("run_public_tests")})
    (patches / f"{at}.diff").write_text(diff(line))
tell([status("run_test", id) for id in ["SEC" + "RET", "wrong"]])
while any((workspace.parent / "opt/patchcourt-tests").iterdir()): time.sleep(0.01)
files = [path for path in workspace.parent.rglob("*") if path.is_file()]
tell([str(path) for path in files if b"SEC" + b"RET" in bytes(path) + path.read_bytes()])`;
    const competition = competitionOf({
      ...writable(),
      ...caseFiles('double', { ...settings, suite, meta_data, ...comparison }, EVERY_KIND),
      ...agentTeams({ a: tool }),
    });
    await competition.runs.start({ runner: 'host' });
    const [meta, ...told] = toldBy(competition, 'a');
    expect(meta).toMatchObject({
      source_file: 'double.sh',
      localization: [{ source_file: 'double.sh', line_numbers: [2] }],
      failing_test_identifiers: ["it's three", 'script', 'doubles 4'],
      passing_test_identifiers: ['zero', 'doubles 0'],
      src: { root_abspath: '/experiment/bench/my double/007/src' },
    });
    const byJudge = factsOf(competition, 'a').patches.map(({ suites }) => {
      const passed = readJson(competition.blobs, suites.public.results).filter(({ status }) => status === 'passed');
      return { passed: passed.map(({ id }) => id).sort(), all: suites.public.failure === null ? 0 : 1 };
    });
    expect(byJudge.map(({ passed }) => passed.length)).toEqual([5, 2, 3, 3]);
    expect(told).toEqual([...byJudge, [255, 255], []]);
  },
);

test('a tool gets the correct programs, and is told when its image lacks a program', async () => {
  const settings = { track: 'repair', packages: ['gcc'], build: 'true$SUFFIX', run: 'sh$SUFFIX double.sh' };
  const files = { ...EVERY_KIND, 'others/a.sh': 'echo $((2 * $1))' };
  const tool = `${TOOL}
tell({name: (setup / name).read_text() for name in meta["correct_files"]})
def said(*call): return subprocess.run(call, cwd=setup, env={**os.environ, "SUFFIX": "-none"}, capture_output=True, text=True).stderr
tell([said("./build_subject"), said("./run_test", "zero")])`;
  const competition = competitionOf({
    ...writable(),
    ...caseFiles('double', { ...settings, meta_data: { correct_folder: './others/' } }, files),
    ...agentTeams({ a: tool }),
  });
  await competition.runs.start({ runner: 'host' });
  const hint = expect.stringMatching(/not found[^]*may lack a program.*Debian's gcc/);
  expect(toldBy(competition, 'a')).toEqual([{ 'correct/a.sh': files['others/a.sh'] }, [hint, hint]]);
});

test('a tool that exits with no patch has found none, and its files are kept within the bound', async () => {
  const tool = `${TOOL}
(src / "double.sh").write_text("sleep 600")
try: subprocess.run([setup / "run_test", "two"], timeout=0.5)
except subprocess.TimeoutExpired: pass
logs, output = Path(os.environ["PATCHCOURT_LOGS"]), Path(os.environ["PATCHCOURT_OUTPUT"])
(logs / "long.log").write_text("head" + "." * 2**21 + "tail")
(logs / "link").symlink_to(setup / "meta-data.json")
(output / "patches/Patch_1.txt").write_text(diff())
(output / "traces").mkdir()
for n in range(300): (output / f"traces/{n}").write_text("x")`;
  const competition = competitionOf({ ...writable({ log_mb: 1 }), ...DOUBLE.files(), ...agentTeams({ a: tool }) });
  await competition.runs.start({ runner: 'host' });
  expect(await verdictsByTeam(competition)).toEqual({ a: 'no-fix no-fix' });
  const { usage, notes } = factsOf(competition, 'a');
  expect(notes.join()).toContain('left out: Patch_1.txt.');
  expect(usage.responseSeconds).toBe(usage.agentSeconds);
  const { files, hasMore } = keptOf(competition, 'a');
  expect([files.length, hasMore, files[0].path, files[0].isCut]).toEqual([200, true, '/logs/long.log', true]);
  expect(competition.blobs.read(files[0].blob).toString()).toMatch(
    /^head\.{500000,524288}\n\[\d+ bytes left out\]\n\.+tail$/,
  );
});

test('the template of a tool finds a patch in a dry run on a kit', async () => {
  const source = { 'source/double.sh': 'read n\necho $((n - 2))\n' };
  const reference = { 'reference.diff': diffOf('double.sh', source['source/double.sh'], 'read n\necho $((n * 2))\n') };
  const files = { ...DOUBLE.files(), ...under('cases/double', { ...source, ...reference }) };
  const folder = scratchFolder({});
  await exportKit(competitionOf({ ...writable(), ...files }), join(folder, 'kit'));
  scaffoldAgent(join(folder, 'tool'), 'tool');
  const kit = openCompetition(join(folder, 'kit'));
  const submission = await readAgentAt(join(folder, 'tool'), kit.blobs);
  const { results } = await dryRun(kit, { runner: 'host', cases: ['double'], submission });
  expect(results[0].attempt.facts.patches).toMatchObject([{ suites: { public: { failure: null, passed: 1 } } }]);
});

test('a cluster refuses a writable track, with the cause', () => {
  requireAgentSandbox({ kind: 'kubernetes' }, { id: 'repair' });
  const refuse = () => requireAgentSandbox({ kind: 'kubernetes' }, { id: 'repair', agent_sandbox: 'writable' });
  expect(refuse).toThrow(/repair has agent_sandbox: writable.*--runner docker/);
});

describeDocker('a tool in its own image', () => {
  test('writes into it, runs hundreds of tests and earns its label, while one that fills it is stopped', async () => {
    const { image } = await toolImage(await closedAfterTest(openTestDocker()));
    const search = `${TOOL}
assert Path.home().joinpath("model").read_text() == "secret\\n" and "/opt/tool" in sys.path
assert str(setup) == "/setup/repair/double/1"
for factor in range(201, 1, -1):
    line = f"echo $((n * {factor}))"
    Path("/home/linna/cache").write_text(line)
    (src / "double.sh").write_text("read n\\n" + line + "\\n")
    if status("run_test", ids[0]) == 0: Path("/output/patches/1.diff").write_text(diff(line))
    print(factor, file=open("/logs/tried", "a"))`;
    const hoard = 'for n in range(3): Path(f"/root/{n}").write_bytes(bytes(2**22))';
    const teamOf = (team, code) =>
      under(
        `entries/${team}/agent`,
        agentFiles(code, { runtime: { type: 'image', image: image.id }, entrypoint: ['python3', 'src/main.py'] }),
      );
    const competition = competitionOf({
      ...writable({ agent_disk_mb: 8 }),
      ...DOUBLE.files('double', { packages: PYTHON }),
      ...teamOf('search', search),
      ...teamOf('hoard', hoard),
    });
    await competition.runs.start({ runner: 'docker' });
    expect(await verdictsByTeam(competition)).toEqual({ search: 'high-quality', hoard: 'agent-failure disk-limit' });
    const [tried] = keptOf(competition, 'search').files;
    expect(competition.blobs.read(tried.blob).toString().trim().split('\n')).toHaveLength(200);
  });
});
