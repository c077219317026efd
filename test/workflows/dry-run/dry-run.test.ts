import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Competition } from '../../../src-main/competition/competition.ts';
import { dryRun } from '../../../src-main/workflows/dry-run/dry-run.ts';
import { readPatchesToTry } from '../../../src-main/workflows/dry-run/patches-to-try.ts';
import { exportKit } from '../../../src-main/workflows/kit/export-kit.ts';
import { listAdversarialRows } from '../../../src-main/workflows/rebuttal/adversarial-rows.ts';
import { competitionOf, DOUBLE, openCompetition, under } from '../../support/competitions/competitions.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
import { checked, HOST, rule, TEAMS } from '../rebuttal/support.ts';

async function tryLine(competition: Competition, line: string) {
  const submission = await readPatchesToTry(
    competition.blobs,
    [scratchFolder({ '1.diff': DOUBLE.fix(line) })],
    ['double'],
  );
  return dryRun(competition, { ...HOST, cases: ['double'], submission });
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
