import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { maskSecretTests } from '../../../src-main/competition/secret-tests.ts';
import { verifyBundle } from '../../../src-main/export/bundle/verify-bundle.ts';
import { EXPORT_FORMATS, exportRanking } from '../../../src-main/export/export-ranking.ts';
import { readZip } from '../../../src-main/lib/archives/read-zip.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { Activities } from '../../../src-main/trial/index.ts';
import { checkCases } from '../../../src-main/workflows/cases/check-cases.ts';
import { generateTests } from '../../../src-main/workflows/cases/generate-tests.ts';
import { createCase } from '../../../src-main/workflows/cases/new-case.ts';
import { addEntry } from '../../../src-main/workflows/entries/add-entry.ts';
import { feedbackText } from '../../../src-main/workflows/entries/feedback/feedback-text.ts';
import { makeFeedback } from '../../../src-main/workflows/entries/feedback/feedback.ts';
import { checkMayExport } from '../../../src-main/workflows/entries/visibility.ts';
import { earlyFreezeWarning, viewFreeze } from '../../../src-main/workflows/final/freeze-view.ts';
import { amend, freeze } from '../../../src-main/workflows/final/freeze.ts';
import { agentTeams } from '../../agent/support.ts';
import { competitionOf, DOUBLE, resultsOf, rulesFile, teamFiles } from '../../support/competitions/competitions.ts';
import { describeDocker, openTestDocker } from '../../support/engines/engines.ts';
import { C, PYTHON } from '../../support/engines/images.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';

const host = { runner: 'host', who: 'organizer' };
const RIGHT = DOUBLE.fix('echo $((n + n))');
const SQUARES = DOUBLE.fix('echo $((n * n))');
const SECRET = 'zebra';

function finalWith(rest = {}) {
  return competitionOf({
    ...rulesFile({}, { rebuttal: 'none' }, rest),
    ...DOUBLE.files('open'),
    ...DOUBLE.files(SECRET, { set: 'hidden', tags: [`${SECRET}-tag`], build: `echo ${SECRET}-log` }),
    [`cases/${SECRET}/tests/private/${SECRET}-test.sh`]: 'test "$(echo 3 | sh double.sh)" = 6\n',
    ...teamFiles('open', { a: SQUARES, b: RIGHT }),
    ...teamFiles(SECRET, { a: RIGHT, b: SQUARES }),
  });
}

const rankingOf = async (competition) => rankSnapshot(await competition.snapshot());
const order = ({ tracks }) => tracks[1].rows.map(({ team }) => team);

test("a freeze shows whose agent's image it is making", async () => {
  const competition = competitionOf({ ...rulesFile(), ...DOUBLE.files(), ...agentTeams({ a: '' }) });
  const seen = [];
  const activities = new Activities(() => seen.push(...activities.list()));
  await freeze(competition, { ...host, activities });
  expect(seen).toContainEqual(expect.objectContaining({ kind: 'image', team: 'a' }));
});

test('after a freeze drift is reported and not judged, until an amendment takes it in', async () => {
  const competition = finalWith();
  await checkCases(competition, { ...host, tries: 1 });
  await freeze(competition, host);
  await expect(freeze(competition, host)).rejects.toThrow('already frozen');
  await expect(amend(competition, { ...host, reason: 'Nothing' })).rejects.toThrow('No case or image differs');
  rmSync(join(competition.folder, `cases/${SECRET}/tests/private`), { recursive: true });
  writeFiles(competition.folder, {
    ...teamFiles(SECRET, { a: SQUARES, late: RIGHT }),
    ...rulesFile({}, { points: { 'over-fitting': 99 } }),
    [`cases/${SECRET}/tests/private/spelling.sh`]: "grep -F 'n * ' double.sh\n",
  });
  const { drift } = await competition.runs.start(host);
  expect(drift.map(({ kind, id, change }) => `${kind} ${id} ${change}`)).toEqual([
    'rules rules changed',
    `case ${SECRET} changed`,
    'entry a changed',
    'entry late added',
  ]);
  expect(await rankingOf(competition)).toMatchObject({
    set: 'hidden',
    edition: 1,
    tracks: [{}, { provisional: false }],
  });
  expect(order(await rankingOf(competition))).toEqual(['a', 'b']);

  await amend(competition, { ...host, reason: `The test five of ${SECRET.toUpperCase()} is now spelling.sh` });
  expect(await competition.runs.start(host)).toMatchObject({ judged: 2 });
  const ranking = await rankingOf(competition);
  expect([ranking.edition, order(ranking), ranking.tracks[1].rows[1].score]).toEqual([2, ['b', 'a'], -1]);
  expect(ranking.tracks[1].changes).toEqual([
    'Edition 2: The test [withheld] of a hidden case is now [withheld]. A hidden case was changed.',
    'Since edition 1, b has moved from rank 2 to rank 1.',
    'Since edition 1, a has moved from rank 1 to rank 2.',
  ]);
});

test("masking a test's name leaves a case's id whole, so that the id can be masked too", async () => {
  const competition = competitionOf({
    ...rulesFile(),
    ...DOUBLE.files('zebra-overflow', { set: 'hidden' }),
    'cases/zebra-overflow/tests/private/overflow.sh': 'true\n',
  });
  const subject = { cases: (await competition.roster()).cases, about: [], teams: [] };
  expect(maskSecretTests(competition.store, 'Zebra-overflow lost overflow.sh, or overflow', subject, '*')).toBe(
    'Zebra-overflow lost *, or *',
  );
});

test('an amendment lists the cases that it could take in, and takes only the chosen ones', async () => {
  const competition = finalWith();
  await freeze(competition, host);
  const amendable = async () => (await competition.refresh(), (await viewFreeze(competition)).amendableCases);
  writeFiles(competition.folder, { 'cases/open/source/note': '', [`cases/${SECRET}/source/note`]: '' });
  expect(await amendable()).toEqual(['open', SECRET].map((id) => ({ id, change: 'changed' })));
  const choose = (...cases) => amend(competition, { ...host, reason: 'A note was missing', cases });
  await expect(choose('opne')).rejects.toThrow('Did you mean "open"');
  await expect(choose()).rejects.toThrow('No chosen case');
  expect((await choose('open')).changes).toEqual([{ kind: 'case', id: 'open', change: 'changed' }]);
  await checkCases(competition, { ...host, cases: ['open'], tries: 1 });
  expect(await amendable()).toEqual([
    { id: SECRET, change: 'changed' },
    { id: 'open', change: 'checked' },
  ]);
  expect((await choose('open')).changes).toEqual([{ kind: 'calibration', id: 'open', change: 'changed' }]);
  expect(await amendable()).toEqual([{ id: SECRET, change: 'changed' }]);
});

test('a freeze before the deadline is warned of', () => {
  const warning = (days) =>
    earlyFreezeWarning({ cadence: { deadline: new Date(Date.now() + days * 864e5).toISOString() } });
  expect([warning(21), warning(-1)]).toEqual([expect.stringContaining('is still 21 days away'), null]);
  expect(earlyFreezeWarning({ cadence: {} })).toBeNull();
});

test('after a freeze nothing new looks as if it counted, and a correction is tried as the folder holds it', async () => {
  const competition = finalWith();
  await freeze(competition, host);
  const dropped = scratchFolder({ 'open/1.diff': RIGHT });
  await expect(addEntry(competition, { team: 'c', dropped, replace: false })).rejects.toThrow('frozen');
  await expect(
    createCase(competition, { id: 'new', form: { track: 'repair' }, source: dropped, fix: null }),
  ).rejects.toThrow('frozen');

  writeFiles(competition.folder, { 'cases/open/reference.diff': DOUBLE.fix('echo $((n * 3))') });
  expect(await checkCases(competition, { ...host, cases: ['open'], tries: 1, seal: true })).toMatchObject([
    { ok: false, sealed: false },
  ]);
  const inputs = [scratchFolder({ seven: '7\n' })];
  expect(await generateTests(competition, { ...host, case: 'open', suite: 'private', inputs })).toMatchObject({
    frozen: true,
  });
  expect(readFileSync(join(competition.folder, 'cases/open/tests/private/seven.out'), 'utf8')).toBe('21\n');
});

test("no hidden case's name, tag, log or test reaches a public export or a team's feedback", async () => {
  const competition = finalWith();
  await freeze(competition, host);
  await competition.runs.start(host);
  writeFiles(competition.folder, { [`cases/${SECRET}/source/note`]: '' });
  await amend(competition, { ...host, reason: `${SECRET} lacked a note` });
  await competition.runs.start(host);
  const snapshot = await competition.snapshot();
  const textOf = async (options) => {
    const { bytes } = await exportRanking(snapshot, { anonymous: false, ...options }, competition.blobs);
    if (options.format === 'bundle')
      expect(await verifyBundle(bytes)).toMatchObject({ problems: [], ranking: { edition: 2 } });
    return (
      bytes.toString('latin1', 0, 2) === 'PK'
        ? Buffer.concat((await readZip(bytes)).map((entry) => entry.bytes))
        : bytes
    ).toString();
  };
  expect(await textOf({ format: 'bundle', scope: 'full' })).toContain(SECRET);
  for (const format of EXPORT_FORMATS) {
    for (const set of ['public', 'hidden'])
      expect(await textOf({ format, set, scope: 'public' })).not.toContain(SECRET);
  }
  const feedback = await makeFeedback(competition, 'a');
  expect(feedback.hidden.tracks).toMatchObject([{ score: 4, rank: 1, labels: { 'high-quality': 1 } }]);
  expect(feedback.public.cases).toMatchObject([
    { case: 'open', patches: [{ label: 'over-fitting', reason: 'withheld-test' }] },
  ]);
  expect(JSON.stringify(feedback) + feedbackText(feedback)).not.toMatch(/zebra|five/);
});

test.each([
  ['public', [{ score: -1, rank: 2 }]],
  ['own', [{ score: -1, rank: null }]],
  ['none', []],
])('before the deadline, with scores %s', async (score_visibility, tracks) => {
  const competition = finalWith({ cadence: { deadline: '2999-01-01T00:00:00Z', score_visibility } });
  await competition.runs.start({ ...host, set: 'public' });
  expect(await makeFeedback(competition, 'a')).toMatchObject({ hidden: null, public: { tracks } });
  const exporting = expect(competition.snapshot().then((snapshot) => checkMayExport(snapshot, 'public')));
  await (score_visibility === 'public'
    ? exporting.resolves.toBeUndefined()
    : exporting.rejects.toThrow('until the deadline'));
});

describeDocker('frozen images', () => {
  test('a tag that moves after the freeze is reported, and the pinned image judges', async () => {
    const tag = `patchcourt-test/pinned:${randomUUID()}`;
    const competition = competitionOf({
      ...DOUBLE.files('double', { image: tag }),
      ...teamFiles('double', { a: RIGHT }),
    });
    const runner = await openTestDocker();
    const request = {
      arch: null,
      blobs: competition.blobs,
      onProgress: () => undefined,
      signal: new AbortController().signal,
    };
    const [first, second] = await Promise.all(
      [C, PYTHON].map((packages) => runner.prepareImage({ ...request, source: { kind: 'packages', packages } })),
    );
    await runner.close();
    onTestFinished(() => void execFileSync('docker', ['rmi', tag]));
    const imageThatJudged = async () => (await competition.snapshot()).results[0].facts.venue.image;

    execFileSync('docker', ['tag', first.id, tag]);
    await freeze(competition, { who: 'organizer' });
    execFileSync('docker', ['tag', second.id, tag]);
    expect((await competition.runs.start()).drift).toEqual([{ kind: 'image', id: tag, change: 'changed' }]);
    expect([await imageThatJudged(), (await resultsOf(competition))[0].outcome]).toEqual([first.id, 'judged']);

    await amend(competition, { who: 'organizer', reason: 'The image lacked Python' });
    expect(await competition.runs.start()).toMatchObject({ drift: [], builds: 1 });
    expect(await imageThatJudged()).toBe(second.id);
  });
});
