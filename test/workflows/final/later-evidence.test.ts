import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyChange } from '../../../src-main/competition/changes/planned-change.ts';
import * as agents from '../../../src-main/agent/runtime/runtime.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { checkCases } from '../../../src-main/workflows/cases/check-cases.ts';
import { amend, freeze } from '../../../src-main/workflows/final/freeze.ts';
import { planUndo } from '../../../src-main/workflows/triage/journal/undo.ts';
import { agentFiles } from '../../agent/support.ts';
import {
  competitionOf,
  DOUBLE,
  rulesFile,
  teamFiles,
  under,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';

const host = { runner: 'host', who: 'organizer' };
const signed = { who: 'organizer', why: 'Seen.' };
const RIGHT = DOUBLE.fix('echo $((n + n))');
const rules = (rest = {}) => rulesFile({}, { rebuttal: 'none' }, rest);
const caveatsOf = async (competition) =>
  rankSnapshot(await competition.snapshot()).tracks[1].caveats.map(({ code }) => code);

async function undo(competition, kind) {
  const { id } = competition.store.journal.all().findLast(({ decision }) => decision.kind === kind);
  applyChange(competition, await planUndo(competition, [id]), signed);
}

async function acceptWeaknesses(competition) {
  const [{ id, weaknesses }] = (await competition.snapshot()).cases;
  competition.decide(
    weaknesses.map(({ key, kind }) => ({ kind: 'weakness', case: id, key, rule: kind, ruling: 'accept' })),
    signed,
  );
}

test('verdicts that were given while a test was set aside are stale once a check lets it count', async () => {
  const broken = join(scratchFolder({ broken: '' }), 'broken');
  const competition = competitionOf({
    ...rules(),
    ...DOUBLE.files(),
    'cases/double/tests/private/thirty.sh': `[ ! -e ${broken} ] && [ "$(echo 30 | sh double.sh)" = 60 ]\n`,
    ...teamFiles('double', { narrow: DOUBLE.fix('echo $((n % 10 * 2))') }),
  });
  await competition.runs.start(host);
  expect(await caveatsOf(competition)).toEqual(['weakness:tests-set-aside']);
  rmSync(broken);
  await checkCases(competition, { ...host, tries: 1, rerun: true });
  expect(await caveatsOf(competition)).toEqual(['stale']);
  await competition.runs.start(host);
  expect([await verdictsByTeam(competition), await caveatsOf(competition)]).toEqual([
    { narrow: 'over-fitting test-failed' },
    [],
  ]);
});

test('a check on the host hides no weakness that the teams met in the image', async () => {
  const competition = competitionOf({ ...rules(), ...DOUBLE.files(), ...teamFiles('double', { right: RIGHT }) });
  await checkCases(competition, { ...host, tries: 1 });
  const { calibrations } = competition.store;
  const [{ hash }] = (await competition.roster()).cases;
  const found = calibrations.official(hash);
  const setAside = [{ suite: 'public', id: 'two', why: 'reference-fails' }];
  calibrations.keep('in-image', { ...found, venue: { ...found.venue, runner: 'docker' }, setAside });
  calibrations.makeOfficial(hash, 'in-image');
  await checkCases(competition, { ...host, tries: 1 });
  expect(await caveatsOf(competition)).toContain('weakness:tests-set-aside');
});

test('a recheck that lowers a frozen verdict is journalled, and undoing the entry restores the verdict', async () => {
  const seen = join(scratchFolder(), 'seen');
  const fickle = DOUBLE.fix(`[ -e ${seen} ] && exit 1; [ $n = 2 ] || : >${seen}; echo $((n + n))`);
  const competition = competitionOf({
    ...rules({ reproducibility: { rerun_share: 1, changed_verdict: 'take-worse', tolerance: 1 } }),
    ...DOUBLE.files(),
    ...teamFiles('double', { fickle, steady: RIGHT }),
  });
  const kinds = () => competition.store.journal.all().map(({ decision }) => decision.kind);
  await freeze(competition, host);
  await competition.runs.start(host);
  expect(await verdictsByTeam(competition)).toEqual({ fickle: 'incorrect test-failed', steady: 'high-quality' });
  expect(kinds()).toEqual(['freeze', 'rejudge']);
  await undo(competition, 'rejudge');
  await competition.runs.start(host);
  expect(await verdictsByTeam(competition)).toEqual({ fickle: 'high-quality', steady: 'high-quality' });
  expect(kinds()).toEqual(['freeze', 'rejudge', 'undo']);
  expect(competition.store.journal.all()[1].decision).toMatchObject({
    origin: 'recheck',
    results: [{ old: 'high-quality' }],
  });
});

test('addresses in test ids are no change to a later check, nor to an acceptance, but another failure is', async () => {
  const broken = join(scratchFolder(), 'broken');
  const competition = competitionOf({
    ...rules(),
    ...DOUBLE.files('double', { suite: { command: 'sh suite.sh' } }),
    'cases/double/tests/private/data.txt': '',
    'cases/double/source/suite.sh': [
      `at=0x$(od -An -N6 -tx1 /dev/urandom | tr -d ' ')`,
      'echo 1..3',
      `[ "$(echo 3 | sh double.sh)" = 6 ] || printf 'not '; echo "ok 1 - doubles at $at"`,
      'echo "not ok 2 - triples at $at"',
      `[ ! -e ${broken} ] || printf 'not '; echo "ok 3 - starts at $at"`,
    ].join('\n'),
    ...teamFiles('double', { right: RIGHT }),
  });
  const check = () => checkCases(competition, { ...host, tries: 2, rerun: true });
  await check();
  await acceptWeaknesses(competition);
  await check();
  await freeze(competition, host);
  await competition.runs.start(host);
  await check();
  expect(await caveatsOf(competition)).toEqual([]);
  writeFiles('/', { [broken]: '' });
  const [{ warnings }] = await check();
  expect(warnings[0].message).toMatch(/With `amend`, (\w+\/starts at 0x\w+(, )?)+ would be set aside\.$/);
  expect(await caveatsOf(competition)).toEqual(['differs-from-pinned']);
});

test('a check that refutes the pinned native compilers makes the final provisional, but one that lacks them does not', async () => {
  const competition = competitionOf({ ...rules(), ...DOUBLE.files() });
  await checkCases(competition, { ...host, tries: 2 });
  const { calibrations } = competition.store;
  const [{ hash }] = (await competition.roster()).cases;
  const find = (nativeCompilers) => {
    calibrations.keep(calibrations.officialKey(hash), { ...calibrations.official(hash), nativeCompilers });
    calibrations.makeOfficial(hash, calibrations.officialKey(hash));
  };
  find({ image: 'sha256:0', samples: ['a.c'], exceptions: [] });
  await freeze(competition, host);
  find({ whyNot: 'The machine is offline.' });
  expect(await caveatsOf(competition)).toEqual([]);
  find({ whyNot: 'The output differs.', differsOn: 'a.c' });
  expect(await caveatsOf(competition)).toEqual(['differs-from-pinned']);
});

test('a case that an amendment brought keeps its weaknesses when the freeze is undone', async () => {
  const competition = competitionOf({ ...rules(), ...DOUBLE.files(), ...teamFiles('double', { right: RIGHT }) });
  await freeze(competition, host);
  writeFiles(competition.folder, { 'cases/double/tests/private/never.sh': 'false\n' });
  await amend(competition, { ...host, reason: 'One more test' });
  await competition.runs.start(host);
  await undo(competition, 'freeze');
  expect(await caveatsOf(competition)).toEqual(['weakness:tests-set-aside']);
});

test("a freeze makes an agent's image only for the tracks that have cases", async () => {
  const competition = competitionOf({ ...rules(), ...DOUBLE.files(), ...under('entries/a/agent', agentFiles('')) });
  const prepare = vi.spyOn(agents, 'prepareRuntime');
  onTestFinished(() => prepare.mockRestore());
  await freeze(competition, host);
  const { entries, cases } = await competition.roster();
  expect(entries[0].tracks).toHaveLength(2);
  expect(prepare.mock.calls.map(([, track]) => track.id)).toEqual([cases[0].settings.track]);
});
