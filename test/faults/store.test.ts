import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { MIGRATIONS } from '../../src-main/store/migrate.ts';
import { openSqlite } from '../../src-main/store/sqlite.ts';
import { patchcourt, startPatchcourt } from '../support/cli.ts';
import { competitionOf, DOUBLE, rulesFile, teamFiles, verdictsByTeam } from '../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';

function competitionThatFailsOnce(error: Error) {
  const competition = competitionOf({
    ...DOUBLE.files(),
    ...teamFiles('double', { a: DOUBLE.fix('echo $((n + n))'), b: DOUBLE.fix('echo 0') }),
  });
  vi.spyOn(competition.store.attempts, 'add').mockImplementationOnce(() => {
    throw error;
  });
  return competition;
}

test('a bug in one pair is told at once and stops no other', async () => {
  const competition = competitionThatFailsOnce(new TypeError('a bug'));
  const heard = [];
  const run = competition.runs.start({
    runner: 'host',
    jobs: 1,
    onBug: (_, { team }) => heard.push(`bug in ${team}`),
    onSettled: ({ pair }) => heard.push(`judged ${pair.entry.team}`),
  });
  await expect(run).rejects.toThrow('a bug');
  expect(heard).toEqual(['bug in a', 'judged b']);
});

test('a result that cannot be stored ends the run with an organizer fault', async () => {
  const competition = competitionThatFailsOnce(Object.assign(new Error('no room'), { code: 'SQLITE_FULL' }));
  const { faults } = await competition.runs.start({ runner: 'host', jobs: 1 });
  expect([faults, await verdictsByTeam(competition)]).toMatchObject([[{ case: 'double', reason: 'disk-full' }], {}]);
  expect(competition.store.attempts.selected()).toEqual([]);
});

test('a command keeps a copy of an older database, and leaves a newer one alone', async () => {
  const folder = scratchFolder({ ...rulesFile(), '.patchcourt/.gitignore': '*\n' });
  const path = join(folder, '.patchcourt/patchcourt.sqlite');
  const formatOf = (file) => {
    const database = openSqlite(file);
    const format = database.pragma('user_version', { simple: true });
    database.close();
    return format;
  };
  openSqlite(path).exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1`).close();
  expect((await patchcourt('results', folder)).status).toBe(0);
  expect([path, `${path}.format-1.backup`].map(formatOf)).toEqual([MIGRATIONS.length, 1]);

  openSqlite(path).exec('PRAGMA user_version = 999').close();
  const before = readFileSync(path);
  expect(await patchcourt('results', folder)).toMatchObject({ status: 2, stderr: expect.stringContaining('A newer') });
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('what a killed judge left on the host runner goes with the next run', async () => {
  const [temporary, signals] = [scratchFolder(), scratchFolder()];
  const build = `: >'${signals}/waiting'; until [ -e '${signals}/go' ]; do sleep 0.1; done`;
  const folder = scratchFolder({
    ...rulesFile(),
    ...DOUBLE.files('double', { build }),
    ...teamFiles('double', { a: DOUBLE.fix('echo 0') }),
  });
  const start = () => startPatchcourt(['run', folder, '--runner', 'host'], { TMPDIR: temporary });
  const { child, ended } = start();
  while (child.exitCode === null && readdirSync(signals).length === 0) await sleep(50);
  child.kill('SIGKILL');
  await ended;
  writeFiles(signals, { go: '' });
  const sandboxes = () => readdirSync(temporary).filter((name) => name.startsWith('patchcourt-'));
  expect(sandboxes()).toHaveLength(1);
  expect([(await start().ended).status, sandboxes()]).toEqual([0, []]);
});
