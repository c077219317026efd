import { expect, test } from 'vitest';
import { competitionOf, DOUBLE, teamFiles, under } from '../support/competitions/competitions.ts';
import { checked, HOST, TEAMS } from '../workflows/rebuttal/support.ts';

async function killsWith(checker: string, right: string, expected: string) {
  const competition = competitionOf({
    ...DOUBLE.files('double', { checker: 'check.sh' }),
    'cases/double/check.sh': checker,
    ...TEAMS,
    ...teamFiles('double', { right: DOUBLE.fix(right) }),
    ...under('rebuttals/square/double', { 'edge.in': '-3\n', 'edge.out': expected }),
  });
  await competition.runs.start(HOST);
  return (await checked(competition))['square/double/edge'];
}

test('an expected output at the edge of what the checker allows kills no right patch', async () => {
  const withinOne = 'off=$(($(cat "$2") - $(cat "$3"))); test "${off#-}" -le 1\n';
  expect(await killsWith(withinOne, 'echo $((n * 2 + 1))', '-7\n')).toBe('valid unsigned');
});

test('an expected output that lists the right answers keeps them all', async () => {
  const oneOf = 'grep -qxF -f "$3" "$2"\n';
  const right = 'if [ $n -lt 0 ]; then echo "minus $((n * -2))"; else echo $((n * 2)); fi';
  expect(await killsWith(oneOf, right, '-6\nminus 6\n')).toBe('valid unsigned');
});
