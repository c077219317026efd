import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { describeDocker } from '../support/engines/engines.ts';
import { lacksProgram } from '../support/engines/rig.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';
import { Cup, UNDISTURBED } from './cup.ts';
import {
  BLOBS,
  damage,
  fillDisk,
  fractionFor,
  GREEDY_LIMITS,
  judgeBesideGreedyEntries,
  killAfter,
  mayMount,
  smallDisk,
  useImage,
} from './injections.ts';

describeDocker('faults in real runs', () => {
  if (lacksProgram('busybox', 'faults in real runs')) return void test.skip('all of them');
  const image = useImage();

  test('the judge is killed, on an image with a VOLUME', async () => {
    const cup = await Cup.create(image()).decide('before');
    const [stranger] = await cup.docker('create', image(), 'true');
    onTestFinished(async () => void (await cup.docker('rm', '--volumes', stranger)));
    for (const seed of [1, 2]) await killAfter(cup, fractionFor(seed) * 1500);
    const volumes: string[] = [];
    await cup.judge(async ({ child, ended }, container) => {
      volumes.push(
        ...(await cup.docker('inspect', '--format', '{{range .Mounts}}{{println .Name}}{{end}}', container)),
      );
      await cup.decide('in mid-run');
      child.kill('SIGKILL');
      await ended;
      writeFiles(cup.folder, { [`.patchcourt/blobs/drafts/${child.pid}-half-written`]: 'a' });
    }, '--rerun');
    expect(await cup.ours('ps', '--all')).not.toEqual([]);
    await cup.expectRecovery();
    expect((await cup.docker('volume', 'ls', '--quiet')).filter((name) => volumes.includes(name))).toEqual([]);
    expect(await cup.docker('inspect', '--format', '{{.Id}}', stranger)).toEqual([stranger]);
  });

  test('a container is removed from outside, and the same run makes up for it', async () => {
    const cup = Cup.create(image());
    const { status } = await cup.judge((_, container) => cup.docker('rm', '--force', container));
    expect([status, await cup.results()]).toEqual([0, UNDISTURBED]);
    await cup.expectRecovery();
  });

  test('a second judge, a backup, a restore and an edit of the case, all in mid-run', async () => {
    const cup = await Cup.create(image()).decide('before');
    const [archive, copy] = [join(scratchFolder(), 'cup.tar.gz'), new Cup(scratchFolder())];
    const edited = join(cup.folder, 'cases/double/tests/private/five.out');
    const original = readFileSync(edited);
    const refused = { status: 2, stderr: expect.stringContaining('Another Patchcourt is judging') };
    const { status } = await cup.judge(async () => {
      expect(await cup.start('run', cup.folder).ended).toMatchObject(refused);
      expect((await cup.start('backup', cup.folder, '--out', archive).ended).status).toBe(0);
      expect(await cup.start('restore', archive, cup.folder).ended).toMatchObject(refused);
      writeFileSync(edited, '25\n');
    });
    writeFileSync(edited, original);
    expect([status, await cup.results()]).toEqual([0, UNDISTURBED]);
    await cup.expectRecovery();

    expect((await copy.start('restore', archive, copy.folder).ended).status).toBe(0);
    expect([(await copy.judge()).status, await copy.results()]).toEqual([0, UNDISTURBED]);
    expect(await copy.open(({ store }) => store.journal.all().map(({ why }) => why))).toEqual(['before']);
  });

  test('a blob of every kind is damaged after the freeze', async () => {
    const cup = await Cup.create(image()).decide('before');
    expect(await cup.start('freeze', cup.folder).ended).toMatchObject({ status: 0 });
    await cup.judge(undefined, '--team', 'square');
    const expectWhole = await damage(cup, Object.keys(BLOBS));
    await cup.expectRecovery();
    expectWhole();
  });

  test.skipIf(!mayMount)('the disk fills up', async () => {
    const cup = await Cup.create(image(), { folder: smallDisk() }).decide('before');
    let makeRoom: () => void;
    const { status, stderr } = await cup.judge(() => (makeRoom = fillDisk(cup)));
    expect([status, stderr]).toEqual([1, expect.stringContaining("The judge's disk is full")]);
    makeRoom();
    await cup.expectRecovery();
  });

  test('entries that fork, fill, flood and litter harm only themselves', () =>
    judgeBesideGreedyEntries(Cup.create(image(), { limits: GREEDY_LIMITS })));
});
