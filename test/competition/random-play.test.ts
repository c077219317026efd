import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sortBy } from 'es-toolkit';
import { expect, test } from 'vitest';
import { applyChange } from '../../src-main/competition/changes/planned-change.ts';
import { previewChange } from '../../src-main/competition/changes/preview.ts';
import { Competition } from '../../src-main/competition/competition.ts';
import { isFrozen } from '../../src-main/competition/reading.ts';
import { InputError } from '../../src-main/lib/errors.ts';
import { hashValue } from '../../src-main/lib/hash.ts';
import { standingEntries } from '../../src-main/model/journal/decisions.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { standingRulings } from '../../src-main/scoring/verdicts/rulings.ts';
import { amend, freeze } from '../../src-main/workflows/final/freeze.ts';
import { readBoard, testsOf } from '../../src-main/workflows/rebuttal/board.ts';
import { decisionsOnRebuttal } from '../../src-main/workflows/rebuttal/curate.ts';
import { previewRules, rulesFileHash, saveRules } from '../../src-main/workflows/rules/edit-rules.ts';
import { teamViewOf } from '../../src-main/workflows/triage/blind.ts';
import { inboxOf } from '../../src-main/workflows/triage/inbox/inbox.ts';
import { viewJournal } from '../../src-main/workflows/triage/journal/journal-rows.ts';
import { planUndo } from '../../src-main/workflows/triage/journal/undo.ts';
import { planRejudge, stagedResults } from '../../src-main/workflows/triage/rejudge.ts';
import { rerunResults } from '../../src-main/workflows/triage/rerun.ts';
import { planDisqualification, planRuling, planVoid } from '../../src-main/workflows/triage/rulings.ts';
import { DOUBLE, openCompetition, rulesFile, teamFiles } from '../support/competitions/competitions.ts';
import { isTooLong } from '../support/engines/rig.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';
import { checked, HOST, SIGNED } from '../workflows/rebuttal/support.ts';

// For a longer search: PATCHCOURT_TEST_SEEDS=100 npx vitest run random-play
const SEEDS = Number(process.env.PATCHCOURT_TEST_SEEDS ?? (isTooLong('more rounds of random play') ? 1 : 10));
const STEPS = 60;
const SETS = ['public', 'hidden'];
const CASES = ['one', 'two', 'secret'];

const RULES = [
  ['tracks.1.points.high-quality', ['4', '9']],
  ['tracks.1.points.correct', ['2', '-1']],
  ['tracks.1.denominator.no-fix', ['count', 'exclude', 'void-case']],
  ['tracks.1.audit.rules.doubtful', ['review', 'reject', 'off']],
  ['tracks.1.tie_break', [[], ['patch-size'], ['cost', 'files-changed']]],
  ['tracks.1.rebuttal', [null, null, 'none']],
  ['reproducibility.changed_verdict', ['review', 'keep-first', 'take-worse']],
];

/** A judged competition with findings, checked rebuttal tests, a team with no fix, and staged reruns that disagree. */
async function judgedFolder() {
  const luck = scratchFolder({ sign: '+' });
  const fixes = {
    right: DOUBLE.fix('echo $((n + n))'),
    unsigned: DOUBLE.fix('echo $((${n#-} * 2))'),
    doubtful: DOUBLE.fix('doubtful=2\necho $((n * doubtful))'),
    flaky: DOUBLE.fix(`echo $((n $(cat '${luck}/sign') n))`),
  };
  const folder = scratchFolder({
    ...rulesFile({}, { audit: { patterns: [{ id: 'doubtful', match: 'doubtful', severity: 'review' }] } }),
    ...DOUBLE.files('one'),
    ...DOUBLE.files('two'),
    ...DOUBLE.files('secret', { set: 'hidden' }),
    ...teamFiles('one', fixes),
    ...teamFiles('two', { right: fixes.right, unsigned: fixes.right, doubtful: fixes.right, flaky: fixes.right }),
    ...teamFiles('secret', { ...fixes, late: fixes.right }),
    'entries/right/entry.yaml': 'name: The Right Ones\n',
    'rebuttals/right/one/negative.in': '-3\n',
    'rebuttals/right/one/zero.in': '0\n',
    'rebuttals/right/secret/negative.in': '-4\n',
  });
  const competition = Competition.open(folder);
  await competition.runs.start(HOST);
  await checked(competition);
  writeFiles(luck, { sign: '*' });
  await rerunResults(competition, { ...HOST, teams: ['flaky'], cases: ['one', 'secret'], times: 1 });
  await competition.close();
  return folder;
}

function copyOf(folder: string) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

function pickerOf(seed: number) {
  let draws = 0;
  return (items) => items[parseInt(hashValue([seed, draws++]).slice(0, 8), 16) % items.length];
}

/** Ids hold scratch paths, and attempts end in any order. A seed must play the same game all the same. */
function inFixedOrder(items) {
  return sortBy(items, ['case', 'rule', (item) => item.team ?? item.exhibits[0]?.team]);
}

function passRefusal(error) {
  if (error instanceof InputError) return [];
  throw error;
}

/** Each move plans as the console and the command line do, and gives a preview and a way to carry it out. */
function movesOn(competition, pick) {
  const decide = (plan) => async () => {
    const change = await plan();
    return [await previewChange(competition, change), () => applyChange(competition, change, SIGNED)];
  };
  const onRebuttal = (actions, idsOf) =>
    decide(async () => {
      const board = await readBoard(competition);
      return { decisions: decisionsOnRebuttal(board, pick(actions), [pick(idsOf(board))]) };
    });
  return {
    ruling: decide(async () => {
      const items = (await inboxOf(competition)).filter(({ kind }) => kind === 'finding');
      return planRuling(competition, [pick(inFixedOrder(items))?.id ?? 'none'], pick(['clear', 'uphold', 'defer']));
    }),
    removal: decide(() =>
      pick([true, false])
        ? planVoid(competition, pick(CASES))
        : planDisqualification(competition, pick(['right', 'late'])),
    ),
    test: onRebuttal(['accept', 'accept', 'reject', 'undo'], (board) => testsOf(board).map(({ id }) => id)),
    closing: onRebuttal(['close', 'reopen'], () => ['repair']),
    rejudge: decide(async () => {
      const { runs = [] } = pick(inFixedOrder(await stagedResults(competition))) ?? {};
      return planRejudge(
        competition,
        pick(['apply', 'apply', 'discard']),
        runs.map(({ attempt }) => attempt),
      );
    }),
    undo: decide(() => planUndo(competition, [pick(competition.store.journal.all())?.id ?? 'none'])),
    async rules() {
      const [path, values] = pick(RULES);
      const edit = { path: path.split('.').map((step) => (step === '1' ? 1 : step)), value: pick(values) };
      const change = { base: rulesFileHash(competition.folder), edits: [edit] };
      const save = async () => {
        await saveRules(competition, change);
        // After a freeze, the preview is of the amendment. One that would change nothing is refused.
        if (isFrozen(competition.store))
          await amend(competition, { ...HOST, ...SIGNED, reason: SIGNED.why, rules: true }).catch(passRefusal);
      };
      return [(await previewRules(competition, change)).preview, save];
    },
    /** A freeze must move nothing, and the next such move undoes it. */
    async freeze() {
      const standing = standingEntries(competition.store.journal.all());
      const frozen = standing.find(({ decision }) => decision.kind === 'freeze');
      if (frozen) return decide(() => planUndo(competition, [frozen.id]))();
      return [{}, () => freeze(competition, { ...HOST, ...SIGNED })];
    },
  };
}

/** What the screens show of one set, by plain keys. This shares no code with the preview's comparison. */
async function shown(competition, set) {
  const snapshot = await competition.snapshot();
  const { provisional, tracks } = rankSnapshot(snapshot, { set });
  const view = { provisional };
  for (const { team, name, rank, fraction } of tracks[1].rows) view[`team ${name ?? team}`] = `${rank} ${fraction}`;
  for (const { team, case: id, outcome, points, patches, disqualified } of await competition.verdicts(snapshot)) {
    if (disqualified || (id === 'secret') !== (set === 'hidden')) continue;
    view[`outcome ${team} ${id}`] = outcome;
    view[`points ${team} ${id}`] = points ?? undefined;
    for (const { name, label } of patches) view[`label ${team} ${id} ${name}`] = label ?? undefined;
  }
  return view;
}

/** The view that an organizer expects after reading the preview. A set that the preview does not name stays as it is. */
function foretold(before, whole, set) {
  const preview = [whole, whole.otherSet].find((each) => each?.set === set);
  if (preview === undefined) return before;
  const view = { ...before, provisional: preview.provisional.after };
  for (const { team, name, after } of preview.tracks[1].teams)
    view[`team ${name ?? team}`] = after ? `${after.rank} ${after.fraction}` : undefined;
  for (const { team, case: id, outcome, points, labels } of preview.results) {
    view[`outcome ${team} ${id}`] = outcome.after ?? undefined;
    view[`points ${team} ${id}`] = points.after ?? undefined;
    for (const { patch, after } of labels) view[`label ${team} ${id} ${patch}`] = after ?? undefined;
  }
  return view;
}

/** The tests that cost points are those whose acceptance the Journal screen shows as standing. */
function expectJournalToNameTheTests(snapshot, story) {
  const { rows } = viewJournal(snapshot.journal, teamViewOf(snapshot));
  const standing = snapshot.journal.flatMap(({ decision }, at) =>
    decision.kind === 'rebuttal-test' && decision.ruling === 'accept' && rows[at].state === 'stands'
      ? decision.test
      : [],
  );
  expect([...standingRulings(snapshot).acceptedTests.values()].flat().sort(), story).toEqual(standing.sort());
}

/** Gives an undecided copy the same rules, and only those entries of the journal that stand. */
async function replayed(undecided: string, competition) {
  const folder = copyOf(undecided);
  writeFileSync(join(folder, 'competition.yaml'), readFileSync(join(competition.folder, 'competition.yaml')));
  const copy = openCompetition(folder);
  const { journal, attempts, pins } = copy.store;
  for (const entry of standingEntries(competition.store.journal.all())) {
    if ('pins' in entry.decision) pins.keep(competition.store.pins.read(entry.decision.pins));
    journal.append([entry]);
    for (const { to } of entry.decision.swaps ?? []) attempts.select(attempts.byId(to));
  }
  return copy;
}

const rankings = async (competition) => {
  const snapshot = await competition.snapshot();
  return SETS.map((set) => rankSnapshot(snapshot, { set }));
};

test(
  'in random play each preview equals what follows, and the journal alone reproduces the ranking',
  { timeout: (SEEDS + 2) * 60_000 },
  async () => {
    const undecided = await judgedFolder();
    const [made, moving] = [new Set(), new Set()];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const [competition, pick] = [openCompetition(copyOf(undecided)), pickerOf(seed)];
      const moves = movesOn(competition, pick);
      const showBoth = () => Promise.all(SETS.map((set) => shown(competition, set)));
      let views = await showBoth();
      for (let step = 1; step <= STEPS; step++) {
        const name = pick([...Object.keys(moves), 'undo', 'undo', 'test', 'rules']);
        const story = `seed ${seed}, step ${step}, ${name}`;
        const [preview, carryOut] = await moves[name]().catch(passRefusal);
        if (preview === undefined) continue;
        await carryOut();
        made.add(name);
        if (preview.changed) moving.add(name);
        const expected = SETS.map((set, at) => foretold(views[at], preview, set));
        views = await showBoth();
        expect(views, story).toEqual(expected);
        expectJournalToNameTheTests(await competition.snapshot(), story);
      }
      expect(await rankings(await replayed(undecided, competition)), `seed ${seed}`).toEqual(
        await rankings(competition),
      );
    }
    // Otherwise a kind of move could be refused every time, and the test would pass.
    expect([...made].sort()).toEqual(['closing', 'freeze', 'rejudge', 'removal', 'rules', 'ruling', 'test', 'undo']);
    expect([...moving].sort()).toEqual(['rejudge', 'removal', 'rules', 'ruling', 'test', 'undo']);
  },
);
