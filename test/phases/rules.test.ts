import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkCases } from '../../src-main/court/check-cases.ts';
import { cleanUp } from '../../src-main/phases/clean-up.ts';
import { editRulesText, previewRules, rulesFileHash, saveRules } from '../../src-main/phases/edit-rules.ts';
import { rankSnapshot } from '../../src-main/scoring/rank.ts';
import { courtOf, DOUBLE, resultsOf, rulesFile, teamFiles, verdictsByTeam } from '../support/competitions.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const runner = 'host';
const RIGHT = DOUBLE.fix('echo $((n + n))');
const SQUARES = DOUBLE.fix('echo $((n * n))');
const caveatsOf = async (court) => rankSnapshot(await court.snapshot()).tracks[1].caveats.map(({ code }) => code);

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
  expect(editRulesText(text, edits)).toBe(
    '# Our cup\nname: "007" # yes\ntracks:\n  - id: b # the first\n    Tie_Break: [cpu, gpu] # agreed\n    points:\n      invalid: -1\ncadence:\n  reruns: 2\n',
  );
});

test.each(['models:\n', ''])('the first item of a list can be added after %j', (start) => {
  const edited = editRulesText(`name: Cup\n${start}`, [{ path: ['models', 0, 'name'], value: 'small' }]);
  expect(edited).toBe('name: Cup\nmodels:\n  - name: small\n');
});

test('a preview runs and writes nothing, and saving gives what it showed', async () => {
  const court = courtOf({ ...DOUBLE.files(), ...teamFiles('double', { a: RIGHT, b: SQUARES }) });
  await court.runs.start({ runner });
  const change = (path, value) => ({
    base: rulesFileHash(court.folder),
    edits: [{ path: ['tracks', 1, ...path], value }],
  });
  const points = change(['points', 'over-fitting'], '5');
  const { preview, newlyStale } = await previewRules(court, points);
  expect([newlyStale, preview.tracks[1].teams[0]]).toMatchObject([
    0,
    { team: 'b', before: { rank: 2 }, after: { rank: 1, score: 5 } },
  ]);
  expect((await previewRules(court, change(['limits', 'test_seconds'], '3'))).newlyStale).toBe(2);
  await expect(saveRules(court, change(['aggregate'], 'median'))).rejects.toThrow('median');
  expect(rulesFileHash(court.folder)).toBe(points.base);

  await saveRules(court, points);
  expect(rankSnapshot(await court.snapshot()).tracks[1].rows[0]).toMatchObject({ team: 'b', score: 5 });
  await expect(saveRules(court, points)).rejects.toThrow('changed meanwhile');
});

test('a verdict that changes on a rerun is treated as the rules say', async () => {
  const seen = join(scratchFolder(), 'seen');
  const fickle = DOUBLE.fix(`[ -e ${seen} ] && exit 1; [ $n = 2 ] || : >${seen}; echo $((n + n))`);
  const rules = (more) => rulesFile({}, { rebuttal: 'none' }, { reproducibility: { rerun_share: 1, ...more } });
  const court = courtOf({ ...rules(), ...DOUBLE.files(), ...teamFiles('double', { fickle, steady: RIGHT }) });
  await court.runs.start({ runner });
  await court.runs.start({ runner });
  expect(court.store.attempts.withPurpose('recheck')).toHaveLength(2);
  expect((await resultsOf(court))[0].patches[0]).toMatchObject({
    label: 'high-quality',
    audit: 'review',
    findings: [{ rule: 'verdict-changed' }],
  });
  expect(await caveatsOf(court)).toContain('not-reproducible');

  const under = async (more) => (
    writeFiles(court.folder, rules(more)),
    await court.refresh(),
    [(await verdictsByTeam(court)).fickle, await caveatsOf(court)]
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
  const court = courtOf({
    ...rulesFile({}, {}, { reproducibility: { changed_verdict } }),
    ...DOUBLE.files(),
    ...teamFiles('double', { a: DOUBLE.fix(`[ -e ${broken} ] && exit 1; echo $((n + n))`) }),
  });
  const run = async (more) => (await court.runs.start({ runner, ...more }), (await verdictsByTeam(court)).a);
  await run({});
  writeFiles('/', { [broken]: '' });
  expect(await run({ rerun: true, purpose: 'staged' })).toBe('high-quality');
  expect(await run({ rerun: true })).toBe(after);
});

test('a verdict on a test that `check` later finds unstable is not final', async () => {
  const passed = join(scratchFolder(), 'passed');
  const court = courtOf({
    ...rulesFile({}, { rebuttal: 'none' }),
    ...DOUBLE.files(),
    'cases/double/tests/private/once.sh': `grep -q 'n . [2n]' double.sh && mkdir ${passed}\n`,
    ...teamFiles('double', { a: RIGHT }),
  });
  const standing = async () => [(await verdictsByTeam(court)).a, await caveatsOf(court)];
  await court.runs.start({ runner });
  await checkCases(court, { runner, tries: 2 });
  expect(await standing()).toEqual(['over-fitting test-failed', ['stale']]);
  await court.runs.start({ runner });
  expect(await standing()).toEqual(['high-quality', []]);
});

test('gc keeps the evidence of a rerun that a verdict may rest on', async () => {
  const court = courtOf({
    ...rulesFile({}, {}, { reproducibility: { keep_days: 0, rerun_share: 1 } }),
    ...DOUBLE.files('double', { build: 'od -An -N16 -x /dev/urandom' }),
    ...teamFiles('double', { a: RIGHT }),
  });
  await court.runs.start({ runner });
  for (const path of readdirSync(court.blobs.folder, { recursive: true }))
    utimesSync(join(court.blobs.folder, path), 0, 0);
  await cleanUp(court, { dryRun: false });
  const [recheck] = court.store.attempts.withPurpose('recheck');
  expect(court.blobs.has(recheck.facts.patches[0].build.log)).toBe(true);
});

test('reruns are limited, and a missing disclosure keeps the ranking provisional', async () => {
  const rest = { cadence: { reruns: 1 }, reproducibility: { disclosures: ['model'] } };
  const court = courtOf({
    ...rulesFile({}, { rebuttal: 'none' }, rest),
    ...DOUBLE.files(),
    ...teamFiles('double', { a: RIGHT }),
  });
  await court.runs.start({ runner });
  await court.runs.start({ runner, rerun: true });
  await expect(court.runs.start({ runner, rerun: true })).rejects.toThrow('allow 1 rerun');
  expect(await caveatsOf(court)).toEqual(['missing-disclosure']);
  writeFiles(court.folder, { 'entries/a/entry.yaml': 'disclosures: { model: none }\n' });
  await court.refresh();
  expect(await caveatsOf(court)).toEqual([]);
});

test('gc takes only what old attempts that do not count have left', async () => {
  const court = courtOf({
    ...DOUBLE.files('double', { build: 'cat double.sh' }),
    ...teamFiles('double', { a: SQUARES }),
  });
  await court.runs.start({ runner });
  writeFiles(court.folder, teamFiles('double', { a: RIGHT }));
  await court.runs.start({ runner });
  const logs = court.store.attempts.history('a', 'double').map(({ facts }) => facts.patches[0].build.log);
  for (const path of readdirSync(court.blobs.folder, { recursive: true }))
    utimesSync(join(court.blobs.folder, path), 0, 0);
  await cleanUp(court, { dryRun: false });
  expect(logs.map((log) => court.blobs.has(log))).toEqual([true, true]);

  writeFiles(court.folder, rulesFile({}, {}, { reproducibility: { keep_days: 0 } }));
  await cleanUp(court, { dryRun: false });
  expect(logs.map((log) => court.blobs.has(log))).toEqual([true, false]);
  expect(await court.runs.start({ runner })).toMatchObject({ judged: 0 });
  writeFiles(court.folder, teamFiles('double', { a: SQUARES }));
  expect(await court.runs.start({ runner })).toMatchObject({ builds: 1 });
  expect(readFileSync(court.blobs.path(logs[1]), 'utf8')).toContain('n * n');
});
