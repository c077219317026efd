import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editYamlText } from '../../../src-main/folder/yaml/edit-yaml.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { checkCases } from '../../../src-main/workflows/cases/check-cases.ts';
import { previewRules, rulesFileHash, saveRules } from '../../../src-main/workflows/rules/edit-rules.ts';
import { cleanUp } from '../../../src-main/workflows/upkeep/clean-up.ts';
import {
  competitionOf,
  DOUBLE,
  resultsOf,
  rulesFile,
  teamFiles,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';

const runner = 'host';
const RIGHT = DOUBLE.fix('echo $((n + n))');
const SQUARES = DOUBLE.fix('echo $((n * n))');
const caveatsOf = async (competition) =>
  rankSnapshot(await competition.snapshot()).tracks[1].caveats.map(({ code }) => code);

test('an edit keeps comments, order and spelling', () => {
  const text =
    '# Our cup\nname: "007" # yes\ntracks:\n  - id: b # the first\n    Tie_Break: [cost] # agreed\n    limits:\n      tokens: 5\n    points:\n';
  const edits = [
    { path: ['tracks', 0, 'tie_break'], value: ['cpu', 'gpu'] },
    { path: ['tracks', 0, 'limits', 'tokens'], value: null },
    { path: ['tracks', 0, 'points', 'invalid'], value: '-1' },
    { path: ['cadence', 'reruns'], value: '2' },
    { path: ['reproducibility', 'tolerance'], value: null },
  ];
  expect(editYamlText(text, edits)).toBe(
    '# Our cup\nname: "007" # yes\ntracks:\n  - id: b # the first\n    Tie_Break: [cpu, gpu] # agreed\n    points:\n      invalid: -1\ncadence:\n  reruns: 2\n',
  );
});

test.each(['models:\n', ''])('the first item of a list can be added after %j', (start) => {
  const edited = editYamlText(`name: Cup\n${start}`, [{ path: ['models', 0, 'name'], value: 'small' }]);
  expect(edited).toBe('name: Cup\nmodels:\n  - name: small\n');
});

test('a preview runs and writes nothing, and saving gives what it showed', async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...teamFiles('double', { a: RIGHT, b: SQUARES }) });
  await competition.runs.start({ runner });
  const change = (path, value) => ({
    base: rulesFileHash(competition.folder),
    edits: [{ path: ['tracks', 1, ...path], value }],
  });
  const points = change(['points', 'over-fitting'], '5');
  const { preview, newlyStale } = await previewRules(competition, points);
  expect([newlyStale, preview.tracks[1].teams[0]]).toMatchObject([
    0,
    { team: 'b', before: { rank: 2 }, after: { rank: 1, score: 5 } },
  ]);
  expect((await previewRules(competition, change(['limits', 'test_seconds'], '3'))).newlyStale).toBe(2);
  await expect(saveRules(competition, change(['aggregate'], 'median'))).rejects.toThrow('median');
  expect(rulesFileHash(competition.folder)).toBe(points.base);

  await saveRules(competition, points);
  expect(rankSnapshot(await competition.snapshot()).tracks[1].rows[0]).toMatchObject({ team: 'b', score: 5 });
  await expect(saveRules(competition, points)).rejects.toThrow('changed meanwhile');
});

test('a verdict that changes on a rerun is treated as the rules say', async () => {
  const seen = join(scratchFolder(), 'seen');
  const fickle = DOUBLE.fix(`[ -e ${seen} ] && exit 1; [ $n = 2 ] || : >${seen}; echo $((n + n))`);
  const rules = (more) => rulesFile({}, { rebuttal: 'none' }, { reproducibility: { rerun_share: 1, ...more } });
  const competition = competitionOf({
    ...rules(),
    ...DOUBLE.files(),
    ...teamFiles('double', { fickle, steady: RIGHT }),
  });
  // A run that names its purpose ends before the second runs, as a cancelled one does.
  await competition.runs.start({ runner, purpose: 'official' });
  expect(await caveatsOf(competition)).toEqual(['awaited-reruns']);
  await competition.runs.start({ runner });
  await competition.runs.start({ runner });
  expect(competition.store.attempts.withPurpose('recheck')).toHaveLength(2);
  expect((await resultsOf(competition))[0].patches[0]).toMatchObject({
    label: 'high-quality',
    audit: 'review',
    findings: [{ rule: 'verdict-changed' }],
  });
  expect(await caveatsOf(competition)).toContain('not-reproducible');

  const under = async (more) => (
    writeFiles(competition.folder, rules(more)),
    await competition.refresh(),
    [(await verdictsByTeam(competition)).fickle, await caveatsOf(competition)]
  );
  expect(await under({ changed_verdict: 'take-worse', tolerance: 0.5 })).toEqual(['incorrect test-failed', []]);
  expect(await under({ changed_verdict: 'keep-first', tolerance: 0.4 })).toEqual([
    'high-quality',
    ['not-reproducible'],
  ]);
});

test.each([
  ['keep-first', 'high-quality'],
  ['take-worse', 'incorrect test-failed'],
])('under %s a staged rerun moves nothing, and `run --rerun` leaves %s', async (changed_verdict, after) => {
  const broken = join(scratchFolder(), 'broken');
  const competition = competitionOf({
    ...rulesFile({}, {}, { reproducibility: { changed_verdict } }),
    ...DOUBLE.files(),
    ...teamFiles('double', { a: DOUBLE.fix(`[ -e ${broken} ] && exit 1; echo $((n + n))`) }),
  });
  const run = async (more) => (
    await competition.runs.start({ runner, ...more }),
    (await verdictsByTeam(competition)).a
  );
  await run({});
  writeFiles('/', { [broken]: '' });
  expect(await run({ rerun: true, purpose: 'staged' })).toBe('high-quality');
  expect(await run({ rerun: true })).toBe(after);
});

test('a verdict on a test that `check` later finds unstable is not final', async () => {
  const passed = join(scratchFolder(), 'passed');
  const competition = competitionOf({
    ...rulesFile({}, { rebuttal: 'none' }),
    ...DOUBLE.files(),
    'cases/double/tests/private/once.sh': `grep -q 'n . [2n]' double.sh && mkdir ${passed}\n`,
    ...teamFiles('double', { a: RIGHT }),
  });
  const standing = async () => [(await verdictsByTeam(competition)).a, await caveatsOf(competition)];
  await competition.runs.start({ runner });
  await checkCases(competition, { runner, tries: 2 });
  expect(await standing()).toEqual(['over-fitting test-failed', ['stale', 'weakness:tests-set-aside']]);
  await competition.runs.start({ runner });
  expect(await standing()).toEqual(['high-quality', ['weakness:tests-set-aside']]);
});

test('gc keeps the evidence of a rerun that a verdict may rest on', async () => {
  const competition = competitionOf({
    ...rulesFile({}, {}, { reproducibility: { keep_days: 0, rerun_share: 1 } }),
    ...DOUBLE.files('double', { build: 'od -An -N16 -x /dev/urandom' }),
    ...teamFiles('double', { a: RIGHT }),
  });
  await competition.runs.start({ runner });
  for (const path of readdirSync(competition.blobs.folder, { recursive: true }))
    utimesSync(join(competition.blobs.folder, path), 0, 0);
  await cleanUp(competition, { dryRun: false });
  const [recheck] = competition.store.attempts.withPurpose('recheck');
  expect(competition.blobs.has(recheck.facts.patches[0].build.log)).toBe(true);
});

test('reruns are limited, and a missing disclosure keeps the ranking provisional', async () => {
  const rest = { cadence: { reruns: 1 }, reproducibility: { disclosures: ['model'] } };
  const competition = competitionOf({
    ...rulesFile({}, { rebuttal: 'none' }, rest),
    ...DOUBLE.files(),
    ...teamFiles('double', { a: RIGHT }),
  });
  await competition.runs.start({ runner });
  await competition.runs.start({ runner, rerun: true });
  await expect(competition.runs.start({ runner, rerun: true })).rejects.toThrow('allow 1 rerun');
  expect(await caveatsOf(competition)).toEqual(['missing-disclosure']);
  writeFiles(competition.folder, { 'entries/a/entry.yaml': 'disclosures: { model: none }\n' });
  await competition.refresh();
  expect(await caveatsOf(competition)).toEqual([]);
});

test('gc takes only what old attempts that do not count have left', async () => {
  const competition = competitionOf({
    ...DOUBLE.files('double', { build: 'cat double.sh' }),
    ...teamFiles('double', { a: SQUARES }),
  });
  await competition.runs.start({ runner });
  writeFiles(competition.folder, teamFiles('double', { a: RIGHT }));
  await competition.runs.start({ runner });
  const logs = competition.store.attempts.history('a', 'double').map(({ facts }) => facts.patches[0].build.log);
  for (const path of readdirSync(competition.blobs.folder, { recursive: true }))
    utimesSync(join(competition.blobs.folder, path), 0, 0);
  await cleanUp(competition, { dryRun: false });
  expect(logs.map((log) => competition.blobs.has(log))).toEqual([true, true]);

  writeFiles(competition.folder, rulesFile({}, {}, { reproducibility: { keep_days: 0 } }));
  await cleanUp(competition, { dryRun: false });
  expect(logs.map((log) => competition.blobs.has(log))).toEqual([true, false]);
  expect(await competition.runs.start({ runner })).toMatchObject({ judged: 0 });
  writeFiles(competition.folder, teamFiles('double', { a: SQUARES }));
  expect(await competition.runs.start({ runner })).toMatchObject({ builds: 1 });
  expect(readFileSync(competition.blobs.path(logs[1]), 'utf8')).toContain('n * n');
});
