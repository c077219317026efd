import { randomBytes } from 'node:crypto';
import { existsSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Competition } from '../../../src-main/competition/competition.ts';
import { dryRun } from '../../../src-main/workflows/dry-run/dry-run.ts';
import { readEntryToTry } from '../../../src-main/workflows/dry-run/entry-to-try.ts';
import { lookAtEntry } from '../../../src-main/workflows/dry-run/look.ts';
import { addEntry } from '../../../src-main/workflows/entries/add-entry.ts';
import { addVersion } from '../../../src-main/workflows/entries/intake.ts';
import { exportKit } from '../../../src-main/workflows/kit/export-kit.ts';
import { listAdversarialRows } from '../../../src-main/competition/results/adversarial-rows.ts';
import { agentFiles } from '../../agent/support.ts';
import { competitionOf, DOUBLE, openCompetition, under } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
import { zipOf } from '../../support/files/zip.ts';
import { checked, HOST, rule, TEAMS } from '../rebuttal/support.ts';

async function tryLine(competition: Competition, line: string) {
  const [paths, cases] = [[scratchFolder({ '1.diff': DOUBLE.fix(line) })], ['double']];
  return dryRun(competition, { ...HOST, cases, ...(await readEntryToTry(competition, { paths, cases })) });
}

test('a dry run faces the accepted adversarial tests, and its own name is no finding', async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...TEAMS, 'rebuttals/right/double/negative.in': '-3\n' });
  await competition.runs.start(HOST);
  await checked(competition);
  await rule(competition, 'accept', 'right/double/negative');
  const { results, warnings } = await tryLine(competition, 'dry_run=${n#-}; echo $((dry_run * 2))');
  expect([results[0].verdict.patches, warnings]).toMatchObject([[{ label: 'correct', audit: 'pass' }], []]);

  const { attempt } = results[0];
  const [row, ...others] = listAdversarialRows(competition.store, attempt, attempt.facts.patches[0]);
  expect([row, others]).toMatchObject([{ id: 'right/double/negative', status: 'failed' }, []]);
  const texts = [row.input, row.expected, row.actual].map((blob) => competition.blobs.read(blob).toString());
  expect(texts).toEqual(['-3\n', '-6\n', '6\n']);
});

test('a kit with a checker keeps the other files back, and says what a success leaves untried', async () => {
  const competition = competitionOf({
    ...DOUBLE.files('double', { track: 'build', checker: 'check.sh' }),
    ...under('cases/double', {
      'check.sh': '# Not from solution.sh\n. ./same.sh\n',
      'same.sh': 'cmp "$2" "$3"\n',
      'solution.sh': 'echo $((n * 2))\n',
    }),
  });
  const { folder, warnings } = await exportKit(competition, scratchFolder(), HOST);
  expect(existsSync(join(folder, 'cases/double/solution.sh'))).toBe(false);
  expect(warnings).toContain('double: these go out with the scripts that use them: same.sh');
  expect(await tryLine(openCompetition(folder), 'echo $((n * n))')).toMatchObject({
    results: [{ verdict: { outcome: 'success' } }],
    warnings: [expect.stringContaining('has private tests')],
  });
});

test("on a kit's patch-quality case, it says that the private tests are withheld", async () => {
  const { folder } = await exportKit(competitionOf(DOUBLE.files()), scratchFolder(), HOST);
  expect(await tryLine(openCompetition(folder), 'echo $((n + n))')).toMatchObject({
    results: [{ verdict: { points: null } }],
    warnings: [expect.stringContaining('private tests are withheld')],
  });
});

describe('a dry run, intake and the Entries screen read alike', () => {
  const FIX = DOUBLE.fix('echo $((n + n))');
  const sentAs = async (name: string, files) =>
    join(scratchFolder(name.endsWith('.zip') ? { [name]: await zipOf(files) } : files), name);

  /** What each of the three makes of a path: its submission and warnings, or why it is refused. */
  async function readings(path: string) {
    const competition = competitionOf({ ...DOUBLE.files(), ...DOUBLE.files('other') });
    const storedFor = (team: string) => async (answer) => ({
      submission: (await competition.refresh()).entries.find((entry) => entry.team === team)?.submission,
      entryWarnings: answer.warnings,
    });
    const refusal = ({ problem: { file, cause } }) => ({ file, cause });
    const tried = await readEntryToTry(competition, { paths: [path], cases: ['double', 'other'] }).catch(refusal);
    const added = await addEntry(competition, { team: 'a', dropped: path, replace: false }).then(
      storedFor('a'),
      refusal,
    );
    const taken = await addVersion(competition, { team: 'b', path }).then(storedFor('b'), refusal);
    return { tried, added, taken, look: await lookAtEntry(competition, path) };
  }

  const patched = { submission: { cases: [{ case: 'double' }] } };
  test.each([
    ['patches/CASE.diff', 'x', { 'x/patches/double.diff': FIX }, patched],
    ['CASE.diff', 'double.diff', { 'double.diff': FIX }, patched],
    ['a zip of patches', 'x.zip', { 'x/double/1.diff': FIX }, patched],
    ['a case folder that lies deeper', 'x', { 'x/y/z/double/1.diff': FIX }, patched],
    [
      'a deeper copy beside a patch that lies right',
      'x',
      { 'x/double/1.diff': FIX, 'x/old/double/0.diff': FIX },
      { submission: { cases: [{ patches: [{ name: '1.diff' }] }] }, entryWarnings: [{ file: 'patches/old' }] },
    ],
    [
      'two deeper folders for one case',
      'x',
      { 'x/a/double/1.diff': FIX, 'x/b/double/2.diff': FIX },
      { file: 'x', cause: 'Both a/double and b/double hold patches for double.' },
    ],
    ['a zipped agent', 'x.zip', agentFiles(''), { submission: { kind: 'agent' } }],
    [
      'a misspelt case beside a right one',
      'x',
      { 'x/double/1.diff': FIX, 'x/ohter/1.diff': FIX },
      { ...patched, entryWarnings: [{ file: 'patches/ohter', cure: 'Did you mean "other"?' }] },
    ],
    [
      'a patch in a track that it has not entered',
      'x',
      { 'x/double/1.diff': FIX, 'x/Entry.yaml': 'tracks: [build]\n' },
      { entryWarnings: [{ cause: expect.stringContaining('has not entered the track repair') }] },
    ],
    [
      'only a misspelt case',
      'x',
      { 'x/duoble/1.diff': FIX },
      { file: 'x', cause: expect.stringContaining('no patch') },
    ],
    [
      'a diff of no case',
      'x.diff',
      { 'x.diff': FIX },
      { file: 'x.diff', cause: expect.stringContaining('which case') },
    ],
  ])('%s', async (_, name, files, expected) => {
    const { tried, added, taken } = await readings(await sentAs(name, files));
    expect(tried).toMatchObject(expected);
    expect([added, taken]).toEqual([tried, tried]);
  });

  test('a dry run follows links to diffs, and warns that intake refuses them', async () => {
    const folder = scratchFolder({ 'x/double/1.diff': FIX, 'elsewhere/2.diff': FIX, secret: '' });
    const links = { 'double/2.diff': 'elsewhere/2.diff', other: 'elsewhere', notes: 'secret', gone: 'nowhere' };
    for (const [link, target] of Object.entries(links)) symlinkSync(join(folder, target), join(folder, 'x', link));
    const { tried, added, taken } = await readings(join(folder, 'x'));
    expect(tried.submission.cases.map(({ patches }) => patches.length)).toEqual([2, 1]);
    expect(tried.entryWarnings.map(({ file }) => file)).toEqual(Object.keys(links).sort());
    for (const refusal of [added, taken]) expect(refusal.cause).toContain('is a symbolic link');

    const agent = scratchFolder(agentFiles(''));
    symlinkSync(join(folder, 'secret'), join(agent, 'notes'));
    expect(await lookAtEntry(competitionOf(DOUBLE.files()), agent)).toMatchObject({
      what: 'Agent',
      problem: { cause: 'This is a symbolic link.' },
    });
  });

  test('an oversized zip is refused by its name', async () => {
    const huge = await sentAs('huge.zip', {});
    truncateSync(huge, 513 * 2 ** 20);
    const { tried, added, taken, look } = await readings(huge);
    for (const refusal of [tried, added, taken, look.problem])
      expect(refusal).toMatchObject({ file: 'huge.zip', cause: expect.stringContaining('limit is 512 MiB') });
    const agent = await sentAs('mine.zip', { 'agent.yaml': '', weights: randomBytes(21 * 2 ** 20) });
    expect((await lookAtEntry(competitionOf(DOUBLE.files()), agent)).problem).toMatchObject({
      file: 'mine.zip',
      cause: expect.stringContaining('limit is 20 MiB'),
    });
  });

  test('diffs from several paths are tried together on the one case, whatever their names', async () => {
    const folder = scratchFolder({ 'a/1.diff': FIX, 'b/1.diff': FIX, 'other.txt': FIX });
    const paths = ['a/1.diff', 'b/1.diff', 'other.txt'].map((path) => join(folder, path));
    const { submission } = await readEntryToTry(competitionOf(DOUBLE.files()), { paths, cases: ['double'] });
    expect(submission.cases.map((each) => each.case)).toEqual(['double']);
    expect(submission.cases[0].patches.map(({ name }) => name).sort()).toEqual([paths[1], '1.diff', 'other.txt.diff']);
  });
});
