import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loginFor } from '../../../src-main/sandbox/docker/images/registry-login.ts';
import { debianRecipe } from '../../../src-main/sandbox/images/debian.ts';
import { startPatchcourt } from '../../support/cli.ts';
import { DOUBLE, rulesFile } from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { MINIMAL } from '../../support/engines/images.ts';
import { freePort, startServer } from '../../support/engines/remote-engines.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';

test("takes a registry's own login from Docker's configuration, and never another's", () => {
  const auths = {
    'one.test:5000': { auth: btoa('me:se:cret') },
    'https://index.docker.io/v1/': { auth: btoa('hub:x') },
  };
  const env = { DOCKER_CONFIG: scratchFolder({ 'config.json': JSON.stringify({ auths }) }) };
  expect(loginFor('one.test:5000/cup', env)).toMatchObject({ username: 'me', password: 'se:cret' });
  expect(loginFor('someone', env)).toMatchObject({ username: 'hub' });
  expect(loginFor('two.test/cup', env)).toEqual({ serveraddress: 'two.test' });
});

describeDocker('images push', () => {
  test("puts a case's image in a registry, under the name that a cluster looks for", async () => {
    const [store, port] = [scratchFolder(), await freePort()];
    const registry = `127.0.0.1:${port}`;
    const server = await startServer(
      join(import.meta.dirname, '../../rig/registry.sh'),
      [store, String(port)],
      'listening on',
    );
    onTestFinished(() => void server.kill());

    // The smallest image at hand serves the probe too.
    const { tag } = debianRecipe(MINIMAL, 'riscv64');
    const home = scratchFolder({
      'engine.json': JSON.stringify({ kubernetes: { arch: 'riscv64', probe_image: tag } }),
    });
    const folder = scratchFolder({ ...rulesFile(), ...DOUBLE.files('double', { packages: MINIMAL }) });
    const patchcourt = (...args: string[]) =>
      startPatchcourt(args, { PATCHCOURT_HOME: home, DOCKER_CONFIG: home }).ended;
    expect(await patchcourt('images', 'push', folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('No registry'),
    });
    await patchcourt('engines', 'cluster', '--registry', `${registry}/cup`);
    const pushed = await patchcourt('images', 'push', folder, '--json');
    expect(pushed.status, pushed.stderr).toBe(0);
    expect(pushed.json()[0]).toEqual({ image: tag, arch: 'riscv64', name: `${registry}/cup/${tag}` });
    const tags = join(store, 'docker/registry/v2/repositories/cup/patchcourt/packages/_manifests/tags');
    expect(readdirSync(tags)).toEqual([tag.split(':')[1]]);

    writeFiles(folder, {
      ...DOUBLE.files('bare', { image: 'no name' }),
      ...DOUBLE.files('controlled', { packages: MINIMAL, source_arch: 'x86_64', source_image: 'no name' }),
    });
    expect(await patchcourt('images', 'push', folder)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/images? pushed.*bare: .*The control of controlled: /s),
    });
  });
});
