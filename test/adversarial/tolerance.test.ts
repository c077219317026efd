import { expect, test } from 'vitest';
import { competitionOf, DOUBLE, teamFiles, under } from '../support/competitions/competitions.ts';
import { checked, HOST, TEAMS } from '../workflows/rebuttal/support.ts';

test('an expected output at the edge of the tolerance kills no right patch', async () => {
  const competition = competitionOf({
    ...DOUBLE.files('double', { tolerance: 0.01 }),
    ...TEAMS,
    ...teamFiles('double', { right: DOUBLE.fix('echo $((n * 2)).01') }),
    ...under('rebuttals/square/double', { 'edge.in': '-3\n', 'edge.out': '-5.945\n' }),
  });
  await competition.runs.start(HOST);
  expect(await checked(competition)).toEqual({ 'square/double/edge': 'valid unsigned' });
});
