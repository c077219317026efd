import { expect, onTestFinished, test, vi } from 'vitest';
import { feedAlone } from '../../src-main/adversarial/input-tests.ts';
import { applyChange } from '../../src-main/competition/changes/planned-change.ts';
import { Session } from '../../src-main/judge/session.ts';
import { OrganizerFault } from '../../src-main/lib/index.ts';
import { readJson } from '../../src-main/model/content/blobs.ts';
import { HostSandbox } from '../../src-main/sandbox/host/host-sandbox.ts';
import { changedRunner, openRunner } from '../../src-main/sandbox/index.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { referenceTree } from '../../src-main/trial/reference-tree.ts';
import { readBoard, testsOf } from '../../src-main/workflows/rebuttal/board.ts';
import { inboxOf } from '../../src-main/workflows/triage/inbox/inbox.ts';
import { planRuling } from '../../src-main/workflows/triage/rulings.ts';
import { competitionOf, DOUBLE, resultsOf, rulesFile, teamFiles, under } from '../support/competitions/competitions.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { checked, HOST, rule } from '../workflows/rebuttal/support.ts';

const INPUTS = under('rebuttals/rival/double', { 'a.in': '-3\n', 'a.out': '-6\n', 'b.in': '-4\n', 'b.out': '-8\n' });

/** Goes wrong only the first time that it is given -3, which it remembers outside its sandbox. */
const once = (wrong: string) =>
  DOUBLE.fix(`if [ $n = -3 ] && mkdir '${scratchFolder({})}/seen'; then ${wrong}; else echo $((n + n)); fi`);

test.each([
  ['review', 'high-quality', ['verdict-changed']],
  ['take-worse', 'correct', []],
])('under %s, a patch that fails an accepted test only once is %s', async (changed_verdict, label, rules) => {
  const competition = competitionOf({
    ...rulesFile({}, {}, { reproducibility: { changed_verdict } }),
    ...DOUBLE.files(),
    ...teamFiles('double', { retraced: once(': >left; echo 0'), shared: once('echo 0') }),
    ...INPUTS,
  });
  await competition.runs.start(HOST);
  await checked(competition);
  const fates = async () =>
    (await resultsOf(competition)).map(({ patches: [patch] }) => [patch.label, patch.findings.map(({ rule }) => rule)]);
  await rule(competition, 'accept', 'rival/double/b');
  expect(await fates()).toEqual(Array(2).fill(['high-quality', []]));

  await rule(competition, 'accept', 'rival/double/a');
  // Another team's input may have spoilt the shared sandbox, so no policy takes that try.
  expect(await fates()).toEqual([
    [label, rules],
    ['high-quality', ['verdict-changed']],
  ]);
  const { caveats } = rankSnapshot(await competition.snapshot(), {}).tracks[1];
  expect(caveats.map(({ code }) => code)).toContain('undecided-review');
  const [{ cells }] = testsOf(await readBoard(competition));
  const causes = cells.map(({ results }) => readJson(competition.blobs, results)[0].tries.at(-1).cause);
  expect(causes.sort()).toEqual(['retraced-test', 'shared-sandbox']);
});

test('a test that the reference passes only in a repeated run is flaky, and keeps its tries', async () => {
  const reference = { 'cases/double/reference.diff': once(': >left; echo 0') };
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...reference,
    ...teamFiles('double', { a: once(':') }),
    ...INPUTS,
  });
  await competition.runs.start(HOST);
  await checked(competition);
  const trials = testsOf(await readBoard(competition)).map(({ trial }) => trial);
  expect(trials.map(({ status, tries }) => [status, tries.map(({ cause }) => cause)])).toEqual([
    ['flaky', ['changed-files', 'retraced-test']],
    ['valid', ['changed-files']],
  ]);
});

test('clearing a changed verdict does not clear a flaky adversarial test that comes later', async () => {
  const memory = scratchFolder({});
  // It fails the first run of 2, a public input, and the second run of -3.
  const isWrong = `{ [ $n = 2 ] && mkdir ${memory}/2; } || { [ $n = -3 ] && ! mkdir ${memory}/3; }`;
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...under('cases/double/tests/public', { 'one.in': '1\n', 'one.out': '2\n' }),
    ...teamFiles('double', {
      flaky: DOUBLE.fix(`case $n in 2 | -3) : >left ;; esac; if ${isWrong}; then n=0; fi; echo $((n + n))`),
    }),
    ...under('rebuttals/rival/double', { 'a.in': '-3\n', 'a.out': '-6\n', 'b.in': '7\n', 'b.out': '14\n' }),
  });
  const item = async () => (await inboxOf(competition)).find(({ rule }) => rule === 'verdict-changed');
  const clear = async () =>
    applyChange(competition, await planRuling(competition, [(await item()).id], 'clear'), { who: 'a', why: 'Chance' });
  await competition.runs.start(HOST);
  await clear();
  expect(await item()).toMatchObject({ state: 'cleared' });
  await checked(competition);
  await rule(competition, 'accept', 'rival/double/a');
  expect(await item()).toMatchObject({
    state: 'open',
    holdsRanking: true,
    message: expect.stringContaining('adversarial'),
  });
  await clear();
  expect(await item()).toMatchObject({ state: 'cleared', holdsRanking: false });
});

test("an input on which the machine killed a program's helper gives no answer to judge", async () => {
  const competition = competitionOf(DOUBLE.files());
  const { store } = competition;
  const { rules, cases } = await competition.roster();
  const { signal } = new AbortController();
  const host = await openRunner('host', { owner: 'test' });
  const input = store.blobs.put('-3\n');
  // Only the kernel's counters tell of such a kill.
  const open = async (spec) => {
    const sandbox = await host.open(spec);
    const exec = sandbox.exec.bind(sandbox);
    sandbox.exec = (step) => {
      if (step.args?.includes('io')) sandbox.measure = () => Promise.reject(new OrganizerFault('machine-memory', ''));
      return exec(step);
    };
    return sandbox;
  };
  const session = new Session({ store, runner: changedRunner(host, { open }), rules, signal });
  const prepared = await session.prepare(cases[0], rules.tracks[1]);
  const feeding = session.inSlot({ kind: 'rebuttal', case: 'double', team: null }, { priority: 0 }, (context) =>
    feedAlone(context, prepared, referenceTree(store.blobs, cases[0]), { input, expected: null }),
  );
  await expect(feeding.finally(() => host.close())).rejects.toMatchObject({ reason: 'machine-memory' });
});

test('a kill by an accepted test counts and waits in Triage, if it follows a memory kill with the tree on disk', async () => {
  const competition = competitionOf({
    ...DOUBLE.files('double', { limits: { memory_mb: 512, disk_mb: 2048 } }),
    ...teamFiles('double', { a: DOUBLE.fix('[ $n -lt 0 ] || echo $((n + n))') }),
    ...under('rebuttals/rival/double', { 'a.in': '-3\n', 'b.sh': '[ "$(echo -4 | sh double.sh)" = -8 ]\n' }),
  });
  await competition.runs.start(HOST);
  // The kernel counts a kill once a test has run.
  const { exec, measure } = HostSandbox.prototype;
  const tested = new Set();
  vi.spyOn(HostSandbox.prototype, 'exec').mockImplementation(function (spec) {
    if (spec.args?.some((word) => word === 'io' || word === 'script')) tested.add(this);
    return exec.call(this, spec);
  });
  vi.spyOn(HostSandbox.prototype, 'measure').mockImplementation(async function () {
    return { ...(await measure.call(this)), oomKills: Number(tested.has(this)) };
  });
  onTestFinished(() => void vi.restoreAllMocks());
  await checked(competition);
  const waiting = async () => (await inboxOf(competition)).filter(({ rule }) => rule === 'memory-kill-on-disk');
  expect((await competition.snapshot()).adversarial).toMatchObject(
    Array(2).fill({ passed: false, doubt: 'memory-kill' }),
  );
  expect(await waiting()).toEqual([]);
  await rule(competition, 'accept', 'rival/double/a');
  expect((await resultsOf(competition))[0].patches).toMatchObject([{ label: 'correct' }]);
  expect(await waiting()).toMatchObject([{ state: 'open' }]);
  const { caveats } = rankSnapshot(await competition.snapshot(), {}).tracks[1];
  expect(caveats.map(({ code }) => code)).toContain('weakness:memory-kill-on-disk');
});
