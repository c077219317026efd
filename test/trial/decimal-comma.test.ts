import { expect, test } from 'vitest';
import { inboxOf } from '../../src-main/workflows/triage/inbox/inbox.ts';
import { competitionOf, DOUBLE, resultsOf, teamFiles, under } from '../support/competitions/competitions.ts';
import { checked, HOST, rule } from '../workflows/rebuttal/support.ts';

const RIGHT = 'echo 0,$((n * 2))';
const CASE = {
  ...DOUBLE.files('double', { tolerance: 0.001 }),
  ...under('cases/double', {
    'reference.diff': DOUBLE.fix(RIGHT),
    'tests/public/two.out': '0,4\n',
    'tests/private/five.out': '0,10\n',
    'tests/private/six.in': '6\n',
    'tests/private/six.out': '0,12\n',
  }),
};
const negativeFor = (input: number, rest = RIGHT) => DOUBLE.fix(`[ $n != ${input} ] || printf %s -; ${rest}`);

async function judged(files) {
  const competition = competitionOf({ ...CASE, ...files });
  await competition.runs.start(HOST);
  return competition;
}
const labelOf = async (competition) => (await resultsOf(competition))[0].patches[0].label;
const waiting = async (competition) => (await inboxOf(competition)).filter(({ rule }) => rule === 'decimal-comma');

test.each([
  ['only by a comma waits in Triage', RIGHT, 1],
  ['a later test beyond doubt does not wait', `[ $n = 6 ] || ${RIGHT}`, 0],
])('a patch that fails %s', async (_, rest, items) => {
  const competition = await judged(teamFiles('double', { a: negativeFor(5, rest) }));
  expect(await labelOf(competition)).toBe('over-fitting');
  expect(await waiting(competition)).toHaveLength(items);
});

test('a kill that depends on a comma counts and waits in Triage once its test is accepted', async () => {
  const competition = await judged({
    ...teamFiles('double', { a: negativeFor(3) }),
    'rebuttals/rival/double/a.in': '3\n',
  });
  await checked(competition);
  expect(await waiting(competition)).toEqual([]);
  await rule(competition, 'accept', 'rival/double/a');
  expect(await labelOf(competition)).toBe('correct');
  expect(await waiting(competition)).toMatchObject([{ state: 'open' }]);
});

test('a case whose unpatched program fails only by a comma waits in Triage', async () => {
  const competition = await judged({
    ...teamFiles('double', { a: DOUBLE.fix(RIGHT) }),
    'cases/double/case.yaml': DOUBLE.files('double', {
      tolerance: 0.001,
      run: "sh double.sh | sed 's/^2$/-0,4/; s/^5$/-0,10/; s/^6$/-0,12/'",
    })['cases/double/case.yaml'],
  });
  expect(await labelOf(competition)).toBe('high-quality');
  expect(JSON.stringify(await waiting(competition))).toContain('the case may be void');
});
