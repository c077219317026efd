import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkRebuttals } from '../../src-main/rebuttal/check.ts';
import { courtOf, DOUBLE, teamFiles, verdictsByTeam } from '../support/competitions.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';
import { checked, HOST, rule } from './support.ts';

const ID = 'rival/double/negative';

test('no rerun of an accepted test moves a label without a decision', async () => {
  const outside = scratchFolder({ patch: '6\n', reference: '-6\n' });
  const moody = (file: string) =>
    DOUBLE.fix(`if [ $n -lt 0 ]; then cat '${join(outside, file)}'; else echo $((n * 2)); fi`);
  const court = courtOf({
    ...DOUBLE.files(),
    'cases/double/reference.diff': moody('reference'),
    ...teamFiles('double', { moody: moody('patch') }),
    [`rebuttals/${ID}.in`]: '-3\n',
    [`rebuttals/${ID}.out`]: '-6\n',
  });
  const again = { ...HOST, rerun: true };
  const label = async () => (await verdictsByTeam(court)).moody.split(' ')[0];
  await court.runs.start(HOST);
  await checked(court);
  await rule(court, 'accept', ID);
  expect(await court.runs.start(again)).toMatchObject({ adversarial: 1, faults: [] });

  writeFiles(outside, { patch: '-6\n' });
  const onPatch = [{ message: expect.stringContaining(`${ID} on moody's 1.diff`) }];
  expect([(await court.runs.start(again)).faults, await label()]).toMatchObject([onPatch, 'correct']);
  writeFiles(outside, { reference: '0\n' });
  const onBoth = [{ message: expect.stringContaining(`${ID} on the reference, ${ID} on moody's`) }];
  expect([(await checkRebuttals(court, again)).faults, await label()]).toMatchObject([onBoth, 'correct']);

  writeFiles(outside, { reference: '-6\n' });
  await rule(court, 'undo', ID);
  await checked(court, again);
  await rule(court, 'accept', ID);
  expect(await label()).toBe('high-quality');
});
