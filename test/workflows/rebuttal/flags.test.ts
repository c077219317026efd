import { expect, test } from 'vitest';
import { readBoard, testsOf } from '../../../src-main/workflows/rebuttal/board.ts';
import { competitionOf, DOUBLE, teamFiles, under } from '../../support/competitions/competitions.ts';
import { checked, HOST, rule } from './support.ts';

test('a test that kills everything joins the smallest set only when accepted, and a missing reason is flagged', async () => {
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...teamFiles('double', {
      small: DOUBLE.fix('echo $((n % 100 * 2))'),
      unsigned: DOUBLE.fix('echo $((${n#-} * 2))'),
    }),
    ...under('rebuttals/small/double', {
      'both.in': '-300\n',
      'both.md': ' \n',
      'negative.in': '-3\n',
      'negative.md': 'A number may be negative.',
    }),
  });
  await competition.runs.start(HOST);
  await checked(competition);
  const shown = async () =>
    testsOf(await readBoard(competition)).map((each) => [each.inSmallestSet, ...each.flags.map(({ code }) => code)]);
  expect(await shown()).toEqual([[false, 'kills-everything', 'no-reason'], [true]]);
  await rule(competition, 'accept', 'small/double/both');
  expect(await shown()).toEqual([[true, 'kills-everything', 'no-reason'], [false]]);
});
