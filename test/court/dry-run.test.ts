import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listAdversarialRows } from '../../src-main/api/evidence/adversarial-rows.ts';
import type { Court } from '../../src-main/court/court.ts';
import { dryRun } from '../../src-main/court/dry-run.ts';
import { exportKit } from '../../src-main/court/export-kit.ts';
import { readPatchesToTry } from '../../src-main/court/patches-to-try.ts';
import { checked, HOST, rule, TEAMS } from '../rebuttal/support.ts';
import { courtOf, DOUBLE, openCourt, under } from '../support/competitions.ts';
import { scratchFolder } from '../support/scratch.ts';

async function tryLine(court: Court, line: string) {
  const submission = await readPatchesToTry(court.blobs, [scratchFolder({ '1.diff': DOUBLE.fix(line) })], ['double']);
  return dryRun(court, { ...HOST, cases: ['double'], submission });
}

test('a dry run faces the accepted adversarial tests, and its own name is no finding', async () => {
  const court = courtOf({ ...DOUBLE.files(), ...TEAMS, 'rebuttals/right/double/negative.in': '-3\n' });
  await court.runs.start(HOST);
  await checked(court);
  await rule(court, 'accept', 'right/double/negative');
  const { results, warnings } = await tryLine(court, 'dry_run=${n#-}; echo $((dry_run * 2))');
  expect([results[0].verdict.patches, warnings]).toMatchObject([[{ label: 'correct', audit: 'pass' }], []]);

  const { attempt } = results[0];
  const [row, ...others] = listAdversarialRows(court.store, attempt, attempt.facts.patches[0]);
  expect([row, others]).toMatchObject([{ id: 'right/double/negative', status: 'failed' }, []]);
  const texts = [row.input, row.expected, row.actual].map((blob) => court.blobs.read(blob).toString());
  expect(texts).toEqual(['-3\n', '-6\n', '6\n']);
});

test('a kit with a checker keeps the other files back, and says what a success leaves untried', async () => {
  const court = courtOf({
    ...DOUBLE.files('double', { track: 'build', checker: 'check.sh' }),
    ...under('cases/double', {
      'check.sh': '# Not from solution.sh\n. ./same.sh\n',
      'same.sh': 'cmp "$2" "$3"\n',
      'solution.sh': 'echo $((n * 2))\n',
    }),
  });
  const { folder, warnings } = await exportKit(court, scratchFolder(), HOST);
  expect(existsSync(join(folder, 'cases/double/solution.sh'))).toBe(false);
  expect(warnings).toContain('double: these go out with the scripts that use them: same.sh');
  expect(await tryLine(openCourt(folder), 'echo $((n * n))')).toMatchObject({
    results: [{ verdict: { outcome: 'success' } }],
    warnings: [expect.stringContaining('has private tests')],
  });
});
