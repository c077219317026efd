import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Competition } from '../../../src-main/competition/competition.ts';
import { chainEntry } from '../../../src-main/model/journal/chain.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { readBoard, testsOf } from '../../../src-main/workflows/rebuttal/board.ts';
import {
  checkBeforeAccepting,
  decisionsToClose,
  decisionsToReopen,
} from '../../../src-main/workflows/rebuttal/curate.ts';
import { addSubmission, addTypedTest } from '../../../src-main/workflows/rebuttal/proposals/intake.ts';
import { compareJournals, planMerge } from '../../../src-main/workflows/triage/journal/merge.ts';
import { planUndo } from '../../../src-main/workflows/triage/journal/undo.ts';
import {
  competitionOf,
  DOUBLE,
  rulesFile,
  teamFiles,
  under,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { zipOf } from '../../support/files/zip.ts';
import { checked, HOST, rule, SIGNED, TEAMS } from './support.ts';

const NEGATIVE = 'right/double/negative';

async function caveats(competition: Competition) {
  return rankSnapshot(await competition.snapshot())
    .tracks.find(({ id }) => id === 'repair')
    .caveats.map(({ code }) => code);
}

async function labelOf(competition: Competition, team: string) {
  return (await verdictsByTeam(competition))[team].split(' ')[0];
}

test('each proposal gets its status, and a malformed one stops no other', async () => {
  const competition = competitionOf({
    ...rulesFile({}, { rebuttal_tests_per_case: 4 }),
    ...DOUBLE.files('double', { validator: 'validate.sh' }),
    'cases/double/validate.sh': 'grep -q "^-*[0-9]*$"\n',
    ...TEAMS,
    ...under('rebuttals', {
      '007/double/a-wrong.in': '-3\n',
      '007/double/a-wrong.out': '6\n',
      '007/double/known.in': '5\n',
      '007/double/words.in': 'three\n',
      '007/double/x-text.sh': 'test "$(cksum <double.sh)" = "$(printf \'read n\\necho $((n * 2))\\n\' | cksum)"\n',
      '007/double/z-over-the-cap.in': '8\n',
      'right/double/negative.IN': '-3\n',
      'right/double/alone.out': '1\n',
      'right/double/test_it.py': 'def test(): pass\n',
      'right/dobule/lost.in': '1\n',
      'right/stray.in': '1\n',
      'unsigned/double/again.in': '-3\n',
      'unsigned/double/again.out': '-6\n',
      'unsigned/double/own.in': '-4\n',
    }),
  });
  symlinkSync(
    join(competition.folder, 'cases/double/tests/private/five.in'),
    join(competition.folder, 'rebuttals/right/double/peek.in'),
  );
  await competition.runs.start(HOST);
  expect(await checked(competition)).toEqual({
    '007/double/a-wrong': 'fails-reference',
    '007/double/known': 'duplicate',
    '007/double/words': 'malformed',
    '007/double/x-text': 'valid right unsigned (reads-source) (depends-on-text) (kills-everything)',
    '007/double/z-over-the-cap': 'malformed',
    [NEGATIVE]: 'valid unsigned',
    'right/double/alone': 'malformed',
    'right/double/peek.in': 'malformed',
    'right/double/test_it': 'malformed',
    'right/dobule/lost': 'malformed',
    'right/stray.in': 'malformed',
    'unsigned/double/again': 'duplicate',
    'unsigned/double/own': 'valid unsigned (kills-only-own)',
  });
  const tests = testsOf(await readBoard(competition));
  expect(tests.filter(({ inSmallestSet }) => inSmallestSet).map(({ id }) => id)).toEqual([NEGATIVE]);
  expect(tests.find(({ id }) => id === 'right/dobule/lost').message).toContain('Did you mean "double"?');
  await expect(rule(competition, 'accept', NEGATIVE, '007/double/a-wrong')).rejects.toThrow('fails-reference');
  expect(await labelOf(competition, 'unsigned')).toBe('high-quality');
});

test('a decision belongs to the content, faces later patches, and outlives no change of the reference', async () => {
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...TEAMS,
    'rebuttals/right/double/negative.in': '-3\n',
    'rebuttals/right/double/negative.out': '-6\n',
  });
  const proposed = (name: string) => join(competition.folder, 'rebuttals/right/double', name);
  await competition.runs.start(HOST);
  await checkBeforeAccepting(competition, [NEGATIVE], HOST);
  await rule(competition, 'accept', NEGATIVE);
  expect([await labelOf(competition, 'right'), await labelOf(competition, 'unsigned')]).toEqual([
    'high-quality',
    'correct',
  ]);

  writeFiles(competition.folder, {
    'rebuttals/copier/double/same.in': '-3\n',
    'rebuttals/copier/double/same.out': '-6\n',
  });
  expect(await checked(competition)).toEqual({ [NEGATIVE]: 'valid unsigned', 'copier/double/same': 'duplicate' });
  await rule(competition, 'reject', 'copier/double/same');
  expect(await labelOf(competition, 'unsigned')).toBe('correct');

  rmSync(join(competition.folder, 'rebuttals/copier'), { recursive: true });
  renameSync(proposed('negative.out'), proposed('gone.bak'));
  writeFiles(competition.folder, {
    'rebuttals/right/double/negative.in': '9\n',
    ...teamFiles('double', { late: DOUBLE.fix('echo $((2 * ${n#-}))') }),
  });
  expect(await competition.runs.start(HOST)).toMatchObject({ builds: 1, adversarial: 1, faults: [] });
  expect(await labelOf(competition, 'late')).toBe('correct');
  const [edited, kept] = testsOf(await readBoard(competition));
  expect([edited, kept]).toMatchObject([
    { id: NEGATIVE, ruling: null },
    { inFolder: false, status: 'valid' },
  ]);

  competition.decide(decisionsToClose(await readBoard(competition), undefined), SIGNED);
  expect([await caveats(competition), await labelOf(competition, 'late')]).toEqual([[], 'correct']);
  await expect(rule(competition, 'reject', kept.id)).rejects.toThrow('closed');

  writeFiles(competition.folder, { 'cases/double/reference.diff': DOUBLE.fix('echo $((${n#-} * 2))') });
  expect((await competition.runs.start(HOST)).faults).toMatchObject([{ reason: 'reference-fails' }]);
  expect([await caveats(competition), await labelOf(competition, 'late')]).toEqual([['awaited-tests'], 'high-quality']);
  competition.decide(decisionsToReopen(await readBoard(competition), undefined), SIGNED);
  await rule(competition, 'reject', kept.id);
  expect(await caveats(competition)).toEqual(['rebuttal-open']);
});

test("a zip goes into the named team's folder, and overwrites nothing", async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...TEAMS, 'rebuttals/right/double/taken.in': '1\n' });
  const zip = await zipOf({
    'unsigned/Double/new.in': '7\n',
    'unsigned/Double/new.md': 'Seven.',
    'unsigned/Double/TAKEN.in': '2\n',
    'unsigned/Double/TAKEN.out': '4\n',
    'unsigned/Double/.DS_Store': '',
    'unsigned/Double/data/double/sample': '',
    'notes.txt': 'Hello',
  });
  const { added, leftOut } = await addSubmission(
    competition,
    'right',
    join(scratchFolder({ 'sent.zip': zip }), 'sent.zip'),
  );
  expect(added.sort()).toEqual(['right/double/data/double/sample', 'right/double/new.in', 'right/double/new.md']);
  expect(leftOut.map(({ path }) => path)).toEqual(['notes.txt', 'right/double/TAKEN.in', 'right/double/TAKEN.out']);
  expect(testsOf(await readBoard(competition))).toMatchObject([
    { id: 'right/double/new', reason: 'Seven.' },
    { id: 'right/double/taken' },
  ]);
});

test('while the rebuttal is closed, no undo and no merge changes which tests count', async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...TEAMS, [`rebuttals/${NEGATIVE}.in`]: '-3\n' });
  await competition.runs.start(HOST);
  await checked(competition);
  const close = async () => competition.decide(decisionsToClose(await readBoard(competition), undefined), SIGNED);
  const undo = async ({ id }) => competition.decide((await planUndo(competition, [id])).decisions, SIGNED);
  const [accepted] = await rule(competition, 'accept', NEGATIVE);
  const [closed] = await close();
  await expect(undo(accepted)).rejects.toThrow('The rebuttal of repair is closed');
  const rejected = chainEntry(undefined, { ...accepted, decision: { ...accepted.decision, ruling: 'reject' } });
  const merge = compareJournals(competition.store.journal.all(), [rejected]);
  await expect(planMerge(competition, merge, () => 'theirs')).rejects.toThrow('is closed');
  await expect(planMerge(competition, merge, () => 'ours')).resolves.toMatchObject({ imported: [rejected] });
  expect(await labelOf(competition, 'unsigned')).toBe('correct');

  const [reopened] = await undo(closed);
  const [withdrawn] = await undo(accepted);
  expect(await labelOf(competition, 'unsigned')).toBe('high-quality');
  await expect(undo(reopened)).rejects.toThrow('have changed since that closing');
  await close();
  await expect(undo(withdrawn)).rejects.toThrow('is closed');
  await expect(undo(reopened)).rejects.toThrow('closed again since');
});

test("neither a typed test nor a dropped file adds an output to a team's test", async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...TEAMS, [`rebuttals/${NEGATIVE}.in`]: '-3\n' });
  const [before] = testsOf(await readBoard(competition));
  const typed = { team: 'right', case: 'double', name: 'Negative', kind: 'io', content: '-3\n', reason: '' } as const;
  for (const expected of ['6\n', null])
    await expect(addTypedTest(competition, { ...typed, expected })).rejects.toThrow(`${NEGATIVE} is already there`);
  const dropped = scratchFolder({ 'double/negative.in': '-3\n', 'double/negative.out': '6\n' });
  expect(await addSubmission(competition, 'right', dropped)).toMatchObject({ added: [], leftOut: [{}, {}] });
  expect(testsOf(await readBoard(competition))).toEqual([before]);
});
