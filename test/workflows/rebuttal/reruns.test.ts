import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkRebuttals } from '../../../src-main/workflows/rebuttal/check.ts';
import { competitionOf, DOUBLE, teamFiles, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';
import { checked, HOST, rule } from './support.ts';

const ID = 'rival/double/negative';

test('no rerun of an accepted test moves a label without a decision', async () => {
  const outside = scratchFolder({ patch: '6\n', reference: '-6\n' });
  const moody = (file: string) =>
    DOUBLE.fix(`if [ $n -lt 0 ]; then cat '${join(outside, file)}'; else echo $((n * 2)); fi`);
  const competition = competitionOf({
    ...DOUBLE.files(),
    'cases/double/reference.diff': moody('reference'),
    ...teamFiles('double', { moody: moody('patch') }),
    [`rebuttals/${ID}.in`]: '-3\n',
    [`rebuttals/${ID}.out`]: '-6\n',
  });
  const again = { ...HOST, rerun: true };
  const label = async () => (await verdictsByTeam(competition)).moody.split(' ')[0];
  await competition.runs.start(HOST);
  await checked(competition);
  await rule(competition, 'accept', ID);
  expect(await competition.runs.start(again)).toMatchObject({ adversarial: 1, faults: [] });

  writeFiles(outside, { patch: '-6\n' });
  const onPatch = [{ message: expect.stringContaining(`${ID} on moody's 1.diff`) }];
  expect([(await competition.runs.start(again)).faults, await label()]).toMatchObject([onPatch, 'correct']);
  writeFiles(outside, { reference: '0\n' });
  const onBoth = [{ message: expect.stringContaining(`${ID} on the reference, ${ID} on moody's`) }];
  expect([(await checkRebuttals(competition, again)).faults, await label()]).toMatchObject([onBoth, 'correct']);

  writeFiles(outside, { reference: '-6\n' });
  await rule(competition, 'undo', ID);
  await checked(competition, again);
  await rule(competition, 'accept', ID);
  expect(await label()).toBe('high-quality');
});
