import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyChange } from '../../../src-main/competition/changes/planned-change.ts';
import { verifyBundle } from '../../../src-main/export/bundle/verify-bundle.ts';
import { exportRanking } from '../../../src-main/export/export-ranking.ts';
import { readZip } from '../../../src-main/lib/archives/read-zip.ts';
import { appealsOf } from '../../../src-main/model/journal/appeals.ts';
import { addAppeal } from '../../../src-main/workflows/appeals/add-appeal.ts';
import { planAnswer } from '../../../src-main/workflows/appeals/answer.ts';
import { hiddenOutcomesOf, planRelease } from '../../../src-main/workflows/appeals/release.ts';
import { appealText, listTeamAppeals } from '../../../src-main/workflows/appeals/team-appeals.ts';
import { amend, freeze } from '../../../src-main/workflows/final/freeze.ts';
import { teamViewOf } from '../../../src-main/workflows/triage/blind.ts';
import { viewInbox } from '../../../src-main/workflows/triage/inbox-view.ts';
import { findItems } from '../../../src-main/workflows/triage/inbox/inbox.ts';
import { compareJournals } from '../../../src-main/workflows/triage/journal/merge.ts';
import { planUndo } from '../../../src-main/workflows/triage/journal/undo.ts';
import { planRejudge } from '../../../src-main/workflows/triage/rejudge.ts';
import { rerunResults } from '../../../src-main/workflows/triage/rerun.ts';
import { planDisqualification, planVoid } from '../../../src-main/workflows/triage/rulings.ts';
import { startPatchcourt } from '../../support/cli.ts';
import { caseFiles, competitionOf, DOUBLE, rulesFile, teamFiles } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
import { buildCup, HOST, judged, recipe, rule, SIGNED, standings } from '../triage/support.ts';

const CUP = buildCup({ otter: ['echo cheat', 'true'], heron: ['true', 'true'] });
const APPEAL = { team: 'otter', case: 'c1', reason: 'The otter only prints that word.' };
const PAST = '2020-01-31T00:00:00Z';

const withHiddenCase = (cadence) => ({
  ...buildCup({ otter: ['true'], heron: ['true'] }),
  ...rulesFile({ smoke_cases: ['vault'] }, { rebuttal: 'none' }, { cadence }),
  ...caseFiles('vault', { track: 'build', set: 'hidden', build: 'sh make.sh' }, { 'source/make.sh': 'false\n' }),
  'entries/otter/patches/vault/1.diff': recipe('exit 3'),
  'entries/heron/patches/vault/1.diff': recipe('true'),
  'entries/heron/entry.yaml': 'members: [Jo Byron]\n',
});

const decide = async (competition, plan, why = SIGNED.why) =>
  applyChange(competition, await plan, { ...SIGNED, why })[0];
const answer = (competition, id, ruling, why?) => decide(competition, planAnswer(competition, [id], ruling), why);
const states = (competition) => appealsOf(competition.store.journal.all()).map(({ state }) => state);

test('an appeal holds the ranking, is upheld only after a remedy, and opens again when the remedy goes', async () => {
  const competition = await judged(CUP);
  expect(await standings(competition)).toEqual(['final', '1 heron 1', '2 otter 1/2']);
  const { id } = await addAppeal(competition, APPEAL);
  expect((await standings(competition))[0]).toBe('provisional');
  const { items } = await viewInbox(competition, teamViewOf(await competition.snapshot(), true));
  expect(items[0]).toMatchObject({ id, kind: 'appeal', state: 'open', exhibits: [{ patch: { index: 0 } }] });
  expect(JSON.stringify(items[0])).not.toContain('otter');

  await rule(competition, 'c1', 'uphold');
  expect(() => planAnswer(competition, [id], 'uphold')).toThrow('Nothing has been done');
  await rule(competition, 'c1', 'clear');
  await answer(competition, id, 'uphold', 'You are right.');
  expect(await standings(competition)).toEqual(['final', '1 heron 1', '1 otter 1']);
  expect(appealText((await listTeamAppeals(competition, 'otter'))[0])).toMatch(
    /upheld[^]*ruling was changed[^]*You are right/,
  );
  expect(await listTeamAppeals(competition, 'heron')).toEqual([]);

  const overruling = await rule(competition, 'c1', 'uphold');
  expect([states(competition), (await standings(competition))[0]]).toEqual([['open'], 'provisional']);
  await decide(competition, planUndo(competition, [overruling.id]));
  expect(states(competition)).toEqual(['upheld']);
});

test('a rejudging, a voiding and an undone disqualification each answer their own appeal', async () => {
  const competition = await judged(CUP);
  const means = (id) => planAnswer(competition, [id], 'uphold').decisions[0].remedies.map((remedy) => remedy.means);
  const verdict = await addAppeal(competition, APPEAL);
  const rival = await addAppeal(competition, { ...APPEAL, team: 'heron' });
  await rerunResults(competition, { ...HOST, items: await findItems(competition, [verdict.id]), times: 1 });
  expect(() => means(verdict.id)).toThrow('Nothing has been done');
  await decide(competition, planRejudge(competition, 'apply'));
  expect(means(verdict.id)).toEqual(['rejudge']);
  const { attempts } = competition.store.journal.all().at(-1).decision;
  await expect(planRejudge(competition, 'discard', attempts)).rejects.toThrow('Ada has decided these reruns: apply');
  expect(() => means(rival.id)).toThrow('Nothing has been done');

  await decide(competition, planVoid(competition, 'c1'));
  expect(means(rival.id)).toEqual(['void']);
  expect((await standings(competition))[0]).toBe('provisional');

  const noCase = { team: 'heron', reason: 'We copied nothing.' };
  await expect(addAppeal(competition, noCase)).rejects.toThrow('names no case');
  const disqualification = await decide(competition, planDisqualification(competition, 'heron'));
  const { id } = await addAppeal(competition, noCase);
  await decide(competition, planUndo(competition, [disqualification.id]));
  expect(means(id)).toEqual(['overrule']);
});

test('the window is kept, and a receipt is taken once, even after it was withdrawn or the window closed', async () => {
  const cadence = { appeals_from: '2020-02-01T00:00:00+01:00', appeals_until: '2020-02-08T00:00:00Z' };
  const competition = competitionOf({ ...CUP, ...rulesFile({}, {}, { cadence }) });
  const add = (more) => addAppeal(competition, { ...APPEAL, receipt: 'one', ...more });
  await expect(add({ received: '2020-01-31T22:59:59Z' })).rejects.toThrow('taken from');
  await expect(add({})).rejects.toThrow('taken until');
  const inTime = { received: '2020-02-08T00:00:00Z' };
  await expect(add({ ...inTime, reason: ' \n' })).rejects.toThrow('needs a reason');
  await expect(add({ ...inTime, reason: 'x'.repeat(5001) })).rejects.toThrow('Shorten');
  const both = await Promise.all([add(inTime), add(inTime)]);
  expect(both.map(({ added }) => added).sort()).toEqual([false, true]);
  await decide(competition, planUndo(competition, [competition.store.journal.all()[0].id]));
  expect(await add({})).toEqual({ id: both[0].id, added: false });
  expect((await add({ ...inTime, team: 'heron' })).added).toBe(true);
  expect(states(competition)).toEqual(['withdrawn', 'open']);
});

test('a team learns nothing of a hidden case until its outcomes are released, and never of another team', async () => {
  const competition = await judged(withHiddenCase({ deadline: PAST }));
  const refusal = (more) => addAppeal(competition, { ...APPEAL, ...more }).catch(({ message }) => message);
  expect(await refusal({ case: 'vault' })).toBe((await refusal({ case: 'vaults' })).replace('vaults', 'vault'));
  expect(await refusal({ case: 'vaults' })).not.toContain('"vault"');
  expect(await refusal({ team: 'herons' })).not.toMatch(/heron\b/);

  const { id } = await addAppeal(competition, { ...APPEAL, case: 'vault', who: 'Ada' });
  const exported = await exportRanking(
    await competition.snapshot(),
    { format: 'bundle', scope: 'public', anonymous: true },
    competition.blobs,
  );
  expect(await verifyBundle(exported.bytes)).toMatchObject({ ok: true, ranking: { provisional: true } });
  expect((await readZip(exported.bytes)).map(({ bytes }) => bytes).join()).not.toMatch(/otter|vault/);
  await answer(competition, id, 'dismiss', 'Byron of Heron builds vault, and otter does not.');
  expect(JSON.stringify(await listTeamAppeals(competition, 'otter'))).not.toMatch(/vault|heron|Ada/i);
  expect(await hiddenOutcomesOf(competition, 'otter')).toBeNull();

  const release = await decide(competition, planRelease(competition, ['otter']));
  expect(await hiddenOutcomesOf(competition, 'otter')).toMatchObject([{ case: 'vault', outcome: 'build-failure' }]);
  expect(await hiddenOutcomesOf(competition, 'heron')).toBeNull();
  const printed = await startPatchcourt(['appeal', 'outcomes', competition.folder, '--team', 'otter']).ended;
  expect(printed.stdout).toMatch(/^vault +build +build-failure +0 +1.diff\n$/m);
  expect(await listTeamAppeals(competition, 'otter')).toMatchObject([
    { case: 'vault', answer: { reason: '[withheld] of [withheld] builds vault, and otter does not.' } },
  ]);
  expect(await refusal({ case: 'vault' })).toMatchObject({ added: true });
  expect(await refusal({ case: 'vault', team: 'heron' })).toContain('has no case');
  await decide(competition, planUndo(competition, [release.id]));
  expect(await hiddenOutcomesOf(competition, 'otter')).toBeNull();

  await expect(planRelease(competitionOf(withHiddenCase({})))).rejects.toThrow('can still enter versions');
});

test('an amendment of the contested case answers an appeal, and no private test or appeal gets out', async () => {
  const competition = competitionOf({
    ...rulesFile({}, { rebuttal: 'none' }),
    ...DOUBLE.files('double'),
    ...DOUBLE.files('other'),
    ...teamFiles('double', { otter: DOUBLE.fix('echo $((n * n))') }),
  });
  const { folder } = competition;
  const organizer = { ...HOST, who: 'Ada', reason: 'A correction.' };
  await freeze(competition, organizer);
  await competition.runs.start(HOST);
  const { id } = await addAppeal(competition, { team: 'otter', case: 'double', reason: 'Confidential plea.' });
  writeFileSync(join(folder, 'cases/other/source/note'), '');
  await amend(competition, organizer);
  expect(() => planAnswer(competition, [id], 'uphold')).toThrow('Nothing has been done');

  for (const file of ['five.in', 'five.out']) rmSync(join(folder, 'cases/double/tests/private', file));
  writeFileSync(join(folder, 'cases/double/tests/private/nought.sh'), 'true\n');
  await amend(competition, organizer);
  const amendment = competition.store.journal.all().at(-1);
  const first = await answer(competition, id, 'dismiss', 'Confidential slip.');
  await decide(competition, planUndo(competition, [first.id]), 'Confidential regret.');
  await answer(competition, id, 'uphold', 'Confidential: two stays, and nought.sh replaces Five.');
  expect((await listTeamAppeals(competition, 'otter'))[0].answer).toMatchObject({
    remedies: ['amend'],
    reason: 'Confidential: two stays, and [withheld] replaces [withheld].',
  });

  const options = { format: 'bundle', scope: 'public', anonymous: false } as const;
  const { bytes } = await exportRanking(await competition.snapshot(), options, competition.blobs);
  expect(await verifyBundle(bytes)).toMatchObject({ ok: true, ranking: { edition: 3 } });
  expect((await readZip(bytes)).map((file) => file.bytes).join()).not.toMatch(/Confidential|"appeal/);

  await decide(competition, planUndo(competition, [amendment.id]));
  expect(states(competition)).toEqual(['open']);
});

test('a ranking is provisional until the window for appeals has closed', async () => {
  const cadence = { appeals_until: '2999-01-01T00:00:00Z' };
  const competition = await judged(withHiddenCase(cadence));
  const options = { format: 'markdown', scope: 'public', anonymous: false } as const;
  const { bytes } = await exportRanking(await competition.snapshot(), options, competition.blobs);
  expect(bytes.toString()).toContain('Appeals are taken until 2999');
  expect((await standings(competition))[0]).toBe('provisional');
  vi.setSystemTime('2999-01-01T00:00:01Z');
  onTestFinished(() => void vi.useRealTimers());
  expect((await standings(competition))[0]).toBe('final');
});

test('appeals travel with a merge, and two different answers conflict', async () => {
  const [ours, theirs] = [competitionOf(CUP), competitionOf(CUP)];
  const { id } = await addAppeal(ours, { ...APPEAL, receipt: 'one' });
  await addAppeal(theirs, { ...APPEAL, receipt: 'one', who: 'Bob' });
  await answer(ours, id, 'dismiss');
  await decide(theirs, planVoid(theirs, 'c1'));
  await answer(theirs, id, 'uphold');
  const { incoming, conflicts } = compareJournals(ours.store.journal.all(), theirs.store.journal.all());
  expect(conflicts.map((conflict) => conflict.theirs.decision.kind)).toEqual(['appeal-answer']);
  ours.store.journal.append(incoming);
  expect(states(ours)).toEqual(['upheld']);
});

test('on the command line, an appeal is entered, met by a corrected case, and upheld', async () => {
  const competition = await judged(buildCup({ otter: ['sh tool.sh'] }));
  const appeal = (verb: string, ...args: string[]) =>
    startPatchcourt(['appeal', verb, competition.folder, ...args], { PATCHCOURT_HOME: scratchFolder() }).ended;
  const { id } = (
    await appeal('add', '--team', 'otter', '--case', 'c1', '--reason', 'A tool is missing.', '--json')
  ).json();
  writeFileSync(join(competition.folder, 'cases/c1/source/tool.sh'), 'true\n');
  await competition.refresh();
  await competition.runs.start(HOST);
  const decided = await appeal('decide', id.slice(0, 5), 'uphold', '--reason', 'We added it.', '--by', 'Bob');
  expect(decided.stdout).toContain('The ranking becomes final.');
  expect((await appeal('list', '--json')).json()).toMatchObject([
    { id, team: 'otter', state: 'upheld', answer: { who: 'Bob', remedies: [{ means: 'rejudge' }] } },
  ]);
});
