import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Competition } from '../../src-main/competition/competition.ts';
import { Jobs, type Job } from '../../src-main/competition/jobs.ts';
import { rulesFile } from '../support/competitions/competitions.ts';
import { scratchFolder } from '../support/files/scratch.ts';

const untilCancelled = ({ signal }: Job) => once(signal, 'abort');

test('cancelling one kind of job leaves the others, and a second dry run is refused until the first has ended', async () => {
  const jobs = new Jobs();
  const [dryRun] = [jobs.start({ kind: 'dry-run' }, untilCancelled), jobs.start({ kind: 'cases' }, untilCancelled)];
  await expect(jobs.start({ kind: 'dry-run' }, untilCancelled)).rejects.toThrow('A dry run is under way.');
  jobs.cancel('dry-run');
  await dryRun;
  expect(jobs.list('dry-run', 'cases').map(({ kind, signal }) => [kind, signal.aborted])).toEqual([['cases', false]]);
  await expect(jobs.start({ kind: 'dry-run' }, () => Promise.reject(new Error('No engine.')))).rejects.toThrow(
    'No engine.',
  );
  await jobs.close();
  expect(jobs.list('dry-run', 'cases')).toEqual([]);
});

test('the store stays open until a cancelled job has cleaned up, and a later job starts cancelled', async () => {
  const competition = Competition.open(scratchFolder(rulesFile()));
  const journal = competition.jobs.start({ kind: 'rebuttal' }, async (job) => {
    await untilCancelled(job);
    await sleep(20);
    return competition.store.journal.all();
  });
  await competition.close();
  expect(await journal).toEqual([]);
  expect(await competition.runs.start({ runner: 'host' })).toMatchObject({ judged: 0, faults: [] });
});
