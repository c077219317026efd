import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connectChosen } from '../../../src-main/sandbox/docker/docker-engines.ts';
import { inspectImage } from '../../../src-main/sandbox/docker/images/image-store.ts';
import { engineSettingsSchema } from '../../../src-main/sandbox/runners/engine-settings.ts';
import { startPatchcourt } from '../../support/cli.ts';
import { DOUBLE, rulesFile, teamFiles } from '../../support/competitions/competitions.ts';
import { aptArchive, buildDeb, debOf, essentialDebs, lockText, serveFiles } from '../../support/files/debs.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { C } from '../../support/engines/images.ts';
import { lacksProgram, testDockerHost } from '../../support/engines/rig.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';

/** A user of their own, who has made no image yet. So nothing that another test made can be pruned. */
async function newUser(archives: string[] = []) {
  const home = scratchFolder({ 'archives.json': JSON.stringify({ archives }) });
  const patchcourt = (...args: string[]) => startPatchcourt(args, { PATCHCOURT_HOME: home }).ended;
  const images = async (...args: string[]) => (await patchcourt('images', ...args, '--json')).json().images;
  const engine = await connectChosen(engineSettingsSchema.parse({ docker_host: testDockerHost }));
  const removeAtEnd = (id: string) =>
    onTestFinished(() =>
      engine.docker
        .getImage(id)
        .remove({ force: true })
        .catch(() => undefined),
    );
  return { patchcourt, images, removeAtEnd, has: async (id: string) => (await inspectImage(engine, id)) !== null };
}

describeDocker('the images of a competition', () => {
  test.skipIf(lacksProgram('apt-get', 'an image from a lock'))(
    'are made from a lock, and a bad lock stops only its case',
    async () => {
      const mark = randomUUID();
      const tool = buildDeb('tool', '', {
        'usr/share/tool': `#!/bin/sh\necho ${mark}\n`,
        'DEBIAN/postinst': '#!/bin/sh\ncp /usr/share/tool /usr/bin/tool\n',
      });
      // It sorts first, and its preinst works only once `tool` is configured. Ubuntu compresses with zstd.
      const early = buildDeb(
        'early',
        'Pre-Depends: tool',
        { 'DEBIAN/preinst': '#!/bin/sh\ntool >/etc/early\n' },
        'zstd',
      );
      const debs = [...essentialDebs(), early, tool];
      const changed = debOf('changed', Buffer.from('as locked'));
      const { url } = await serveFiles(
        aptArchive('sarge', [...debs, { ...changed, content: Buffer.from('otherwise') }]),
      );
      const { patchcourt, images, removeAtEnd } = await newUser([url]);
      const build = `grep -x ${mark} /etc/early && [ "$(dpkg -l | grep -c ^ii)" = ${debs.length} ] && ! ls /locked-packages`;
      const locks = { changed: [...debs, changed], gone: [...debs, debOf('gone', Buffer.from('gone'))], sound: debs };
      const folder = scratchFolder({ ...rulesFile(), ...teamFiles('sound', { ada: DOUBLE.fix('echo $((n + n))') }) });
      for (const [id, locked] of Object.entries(locks)) {
        writeFiles(folder, DOUBLE.files(id, { lock: 'lock.json', build }));
        writeFiles(folder, { [`cases/${id}/lock.json`]: lockText(locked, { series: 'sarge' }) });
      }
      const byCase = (rows: { cases: string[] }[]) => Object.fromEntries(rows.map((row) => [row.cases.join(), row]));

      expect(await images('list', folder)).toMatchObject(Array(3).fill({ kind: 'lock', state: 'missing', id: null }));
      const making = await patchcourt('images', 'make', folder, '--json');
      const made = byCase(making.json().images);
      expect(made, making.stderr).toMatchObject({
        changed: { state: 'failed', problem: expect.stringMatching(/changed 1\.0: \S+ has another hash/) },
        gone: { state: 'failed', problem: expect.stringContaining('gone_1.0_all.deb was found in no archive') },
        sound: { state: 'ready', problem: null },
      });
      removeAtEnd(made.sound.id);
      expect(making.status).toBe(1);

      expect((await patchcourt('check', folder, '--json')).json()).toMatchObject([
        { case: 'changed', ok: false, problems: [{ reason: 'image-unavailable' }] },
        { case: 'gone', ok: false, problems: [{ reason: 'image-unavailable' }] },
        { case: 'sound', ok: true },
      ]);
      for (const id of ['changed', 'gone']) rmSync(join(folder, 'cases', id), { recursive: true });
      const frozen = await patchcourt('freeze', folder, '--json');
      expect(frozen.json().images, frozen.stderr).toMatchObject([{ id: made.sound.id }]);
      expect(await images('prune', folder, '--all')).toMatchObject([{ id: made.sound.id, keptFor: 'frozen-final' }]);
      expect(await images('list', folder)).toMatchObject([{ state: 'ready', pinned: true }]);
    },
  );

  test('are pruned only if this user made them and no competition needs them', async () => {
    const { images, removeAtEnd, has } = await newUser();
    const base = (await images('list', scratchFolder({ ...rulesFile(), ...DOUBLE.files('base', { packages: C }) })))[0];
    expect(base, 'test/rig/images.ts makes it').toMatchObject({ state: 'ready' });
    const built = (id: string) => ({
      ...DOUBLE.files(id, { dockerfile: 'Dockerfile' }),
      [`cases/${id}/Dockerfile`]: `FROM ${base.id}\nLABEL test=${randomUUID()}\n`,
    });
    const shared = built('shared');
    const folder = scratchFolder({
      ...rulesFile(),
      ...built('own'),
      ...shared,
      ...DOUBLE.files('base', { packages: C }),
    });
    const other = scratchFolder({ ...rulesFile(), ...shared });
    const ids = Object.fromEntries((await images('make', folder)).map(({ cases, id }) => [cases[0], id]));
    [ids.own, ids.shared].forEach(removeAtEnd);
    await images('make', other);
    const prune = async (...args: string[]) =>
      Object.fromEntries((await images('prune', ...args)).map(({ id, keptFor }) => [id, keptFor]));

    writeFiles(folder, built('own'));
    const outcome = { [ids.own]: null, [ids.shared]: 'this-competition' };
    expect([await prune(folder, '--dry-run'), await has(ids.own)]).toEqual([outcome, true]);
    expect([await prune(folder), await has(ids.own)]).toEqual([outcome, false]);
    expect(await prune(folder, '--all')).toEqual({ [ids.shared]: 'another-competition' });
    expect(await prune(other, '--all')).toEqual({ [ids.shared]: null });
    expect([await has(ids.shared), await has(base.id)]).toEqual([false, true]);
  });
});
