import { expect, onTestFinished, test } from 'vitest';
import { Competition } from '../../src-main/competition/competition.ts';
import { readFolder } from '../../src-main/competition/reading.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { freeze } from '../../src-main/workflows/final/freeze.ts';
import { rulesFileHash, saveRules } from '../../src-main/workflows/rules/edit-rules.ts';
import { competitionOf, DOUBLE, openCompetition, rulesFile, teamFiles } from '../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';

const rulesWith = (rules, patterns = []) => rulesFile({}, { audit: { rules, patterns } });

test.each([
  ['failures-ignored', 'failure-ignored'],
  ['Failure-Ignored', 'failure-ignored'],
  ['no-permisive', 'no-permissive'],
])('the audit rule %s is refused on its line, with the near one', async (id, near) => {
  const files = rulesWith({ 'no-permissive': 'off', [id]: 'reject' }, [{ id: 'no-permissive', match: 'x' }]);
  const line = files['competition.yaml'].split('\n').findIndex((text) => text.includes(`${id}:`)) + 1;
  await expect(competitionOf(files).reading()).rejects.toThrow(
    `competition.yaml:${line}: Unknown audit rule "${id}". Did you mean "${near}"?`,
  );
});

test('a final that was frozen with a mistyped rule keeps its ranking, and a new slip is refused', async () => {
  const folder = scratchFolder({
    ...rulesWith({ 'failures-ignored': 'reject' }),
    ...DOUBLE.files('double', { set: 'hidden' }),
    ...teamFiles('double', { a: DOUBLE.fix('echo $((n + n))') }),
  });
  const lenient = Competition.open(folder, async (...args) => ({
    ...(await readFolder(...args)),
    unknownAuditRules: [],
  }));
  onTestFinished(() => lenient.close());
  await freeze(lenient, { runner: 'host', who: 'organizer' });

  const competition = openCompetition(folder);
  expect((await competition.reading()).frozen.drift).toEqual([]);
  expect(rankSnapshot(await competition.snapshot())).toEqual(rankSnapshot(await lenient.snapshot()));
  writeFiles(folder, rulesWith({ 'failures-ignored': 'reject', 'test-skipped': 'off' }));
  await expect(competition.refresh()).rejects.toThrow('Did you mean "tests-skipped"?');
});

test('the Rules form writes no unknown audit rule', async () => {
  const competition = competitionOf(rulesFile());
  const base = rulesFileHash(competition.folder);
  const edits = [{ path: ['tracks', 0, 'audit', 'rules', 'failures-ignored'], value: 'reject' }];
  await expect(saveRules(competition, { base, edits })).rejects.toThrow('Did you mean "failure-ignored"?');
  expect(rulesFileHash(competition.folder)).toBe(base);
});

test('a folder that protocol 1 judged opens with a mistyped rule, and judges nothing until it is mended', async () => {
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...teamFiles('double', { a: DOUBLE.fix('echo $((n + n))') }),
  });
  await competition.runs.start({ runner: 'host' });
  const { id, facts, ...attempt } = competition.store.attempts.selectedFor('a', 'double');
  competition.store.connection.run(
    `INSERT INTO attempts (track, team, case_id, purpose, case_version, entry_version, inputs, environment, finished_at, facts)
     VALUES (@track, @team, @case, @purpose, @caseVersion, @entryVersion, @inputs, @environment, @finishedAt, @facts)`,
    { ...attempt, environment: null, facts: JSON.stringify({ ...facts, protocol: undefined }) },
  );
  writeFiles(competition.folder, rulesWith({ 'failures-ignored': 'reject' }));
  await competition.refresh();
  const { rows, caveats } = rankSnapshot(await competition.snapshot()).tracks[1];
  expect(rows).toMatchObject([{ team: 'a', rank: 1 }]);
  expect(caveats.map(({ code }) => code)).toContain('unknown-audit-rule');
  await expect(competition.runs.start({ runner: 'host' })).rejects.toThrow('Did you mean "failure-ignored"?');
  await expect(freeze(competition, { runner: 'host', who: 'organizer' })).rejects.toThrow('Unknown audit rule');
});
