import { expect, test } from 'vitest';
import { changedRunner } from '../../../src-main/sandbox/runners/changed-runner.ts';
import { inboxOf } from '../../../src-main/workflows/triage/inbox/inbox.ts';
import { agentFiles, agentLog, factsOf } from '../../agent/support.ts';
import {
  competitionOf,
  DOUBLE,
  resultsOf,
  rulesFile,
  teamFiles,
  under,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { MINIMAL } from '../../support/engines/images.ts';
import { judgeOn } from '../../support/competitions/judge-on.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

const RIGHT = 'echo $((n + n))';
// Uses 0.3 s of CPU time, however long that takes.
const WORK = 'while read ran _ </proc/$$/schedstat && [ $ran -lt 300000000 ]; do :; done';
const SPIN = 'while :; do :; done';
const [REFERENCE, TEAM] = [2, 3];

function cup(files, { limits = {}, settings = {}, rules = {} } = {}) {
  return competitionOf({
    ...rulesFile({}, { limits: { test_seconds: 2, ...limits } }, rules),
    ...DOUBLE.files('double', { packages: MINIMAL, ...settings }),
    ...files,
  });
}

const team = (line) => teamFiles('double', { a: DOUBLE.fix(line) });

/**
 * Judges with some sandboxes, by their turn, held to less CPU than they were promised. The kernel then shows what it
 * shows under load, and the tests that run beside this one are spared.
 */
async function judgeStarving(competition, isStarved, cpus = 0.1) {
  const docker = await openTestDocker();
  let turn = 0;
  const open = (spec) => docker.open({ ...spec, isFollowed: false, ...(isStarved(++turn, spec) && { cpus }) });
  await judgeOn(competition, changedRunner(docker, { open }));
  const [{ tries, patches }] = await resultsOf(competition);
  const findings = patches.flatMap((patch) => patch.findings.map(({ rule }) => rule));
  return { verdict: (await verdictsByTeam(competition)).a, causes: tries.map(({ cause }) => cause), findings };
}

describeDocker('a time-out under load', () => {
  test('of a right patch is tried again alone, and is no changed verdict', async () => {
    const competition = cup(team(`[ $n = 2 ] || ${WORK}; ${RIGHT}`));
    const { verdict, causes, findings } = await judgeStarving(competition, (turn) => turn === TEAM);
    expect([verdict, causes[0], findings]).toEqual(['high-quality', 'starved-test', []]);
    expect(causes).toContain('starved');
    expect(competition.blobs.read(factsOf(competition, 'a').stages[5].log).toString()).toContain('(starved, void)');
  });

  test('of a build is an organizer fault if the load stays', async () => {
    const settings = { build: `grep -q slow double.sh || exit 0; ${WORK}` };
    const competition = cup(team(`${RIGHT} # slow`), { settings, limits: { build_seconds: 2 } });
    expect(await judgeStarving(competition, (turn) => turn >= TEAM)).toMatchObject({
      verdict: 'organizer-fault machine-overloaded',
      causes: ['starved'],
    });
  });

  test('of the reference costs the case no private test', async () => {
    const reference = { 'cases/double/reference.diff': DOUBLE.fix(`[ $n = 2 ] || ${WORK}; ${RIGHT}`) };
    const { verdict } = await judgeStarving(cup({ ...team('echo 4'), ...reference }), (turn) => turn === REFERENCE);
    expect(verdict).toBe('over-fitting wrong-output');
  });

  test.each([
    ['sleeps', `sleep 2; ${RIGHT}`],
    ['spins', SPIN],
    ['spins in many processes', `for i in 1 2 3 4 5 6 7 8; do (${SPIN}) & done; wait`],
  ])('stands for a patch that %s', async (_, line) => {
    const competition = cup(team(line), { limits: { test_seconds: 1 } });
    const { verdict, findings } = await judgeStarving(competition, (turn) => turn >= TEAM, 0.5);
    expect([verdict, findings]).toEqual(['incorrect timeout', []]);
  });

  test('gives an agent its lost time back, and a sleeping agent none', async () => {
    const judge = async (code) => {
      const competition = cup(under('entries/a/agent', agentFiles(code)), { limits: { agent_seconds: 3 } });
      await judgeStarving(competition, (_, spec) => spec.companion !== undefined, 0.2);
      return { ...factsOf(competition, 'a'), log: agentLog(competition, 'a') };
    };
    const busy = await judge('while time.process_time() < 0.9: pass\nfix(); report()');
    expect(busy.mishap, busy.log).toBeNull();
    expect(busy.usage.lostSeconds).toBeGreaterThan(1);
    expect((await judge('time.sleep(60)')).mishap).toMatchObject({ kind: 'agent-failure', reason: 'timeout' });
  });
});

describeDocker("a script's or a build's own time limit", () => {
  // Under load the tests that run beside this one starve it too, so only a sandbox that is held back does the work.
  const IF_HELD_BACK = `cat /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu/cpu.cfs_quota_us | grep -qE '^10000( |$)' || exit 0`;
  const timed = (seconds) => `${IF_HELD_BACK}; timeout ${seconds} sh -c '${WORK}'`;
  const withScript = (script) =>
    cup({ ...team(RIGHT), 'cases/double/tests/private/timed.sh': `${script}\n` }, { limits: { test_seconds: 60 } });

  test.each([2, 0.6])('of %s s fails no right patch under load', async (seconds) => {
    const judged = await judgeStarving(withScript(`${timed(seconds)} || exit 1`), (turn) => turn === TEAM);
    expect(judged).toEqual({ verdict: 'high-quality', causes: ['starved-failure'], findings: ['verdict-changed'] });
  });

  test('waits for an organizer if the load stays', async () => {
    const competition = cup(team(RIGHT), { settings: { build: timed(2) } });
    const { verdict } = await judgeStarving(competition, (turn) => turn >= TEAM);
    expect(verdict).toBe('invalid build-failed');
    expect(await inboxOf(competition)).toMatchObject([{ rule: 'failed-under-load', state: 'open' }]);
  });

  test('excuses no script that sleeps and speaks of a time-out', async () => {
    const script = 'grep -q + double.sh || exit 0; sleep 2; echo timed out; exit 124';
    const judged = await judgeStarving(withScript(script), () => false);
    expect(judged).toEqual({ verdict: 'over-fitting test-failed', causes: [], findings: [] });
  });
});

describeDocker('with no counters', () => {
  test("an agent's time-out stands only after a try alone", async () => {
    const competition = cup(under('entries/a/agent', agentFiles('time.sleep(60)')), { limits: { agent_seconds: 1 } });
    const docker = await openTestDocker();
    const open = async (spec) => Object.assign(await docker.open(spec), { sampleCpu: () => Promise.resolve(null) });
    await judgeOn(competition, changedRunner(docker, { open }));
    expect(factsOf(competition, 'a')).toMatchObject({
      mishap: { reason: 'timeout' },
      tries: [{ cause: 'unmeasured' }],
    });
  });
});

test('a reference that times out once waits for an organizer', async () => {
  const hangs = `[ $n = 2 ] || ! mkdir ${scratchFolder({})}/hung || sleep 60; ${RIGHT}`;
  const files = { ...team(RIGHT), 'cases/double/reference.diff': DOUBLE.fix(hangs) };
  const competition = cup(files, { settings: { packages: undefined } });
  await competition.runs.start({ runner: 'host' });
  expect(await inboxOf(competition)).toMatchObject([
    { rule: 'reference-timed-out', state: 'open', message: expect.stringContaining('private/five') },
  ]);
});

test.each([
  ['review', 'high-quality', ['verdict-changed']],
  ['take-worse', 'over-fitting timeout', []],
  ['keep-first', 'over-fitting timeout', []],
])('under %s, a test that hangs only once is %s, also for an equal patch', async (changed_verdict, verdict, rules) => {
  const mark = `${scratchFolder({})}/hung`;
  const patch = DOUBLE.fix(`[ $n = 2 ] || [ -e ${mark} ] || { : >${mark}; sleep 60; }; ${RIGHT}`);
  const competition = cup(teamFiles('double', { a: patch, b: patch }), {
    settings: { packages: undefined },
    rules: { reproducibility: { changed_verdict } },
  });
  await competition.runs.start({ runner: 'host' });
  expect(await verdictsByTeam(competition)).toEqual({ a: verdict, b: verdict });
  for (const { patches } of await resultsOf(competition)) {
    expect(patches[0].findings.map(({ rule }) => rule)).toEqual(rules);
    expect(patches[0].tries).toMatchObject([{ cause: 'test-timeout', void: false, test: 'five' }]);
  }
});
