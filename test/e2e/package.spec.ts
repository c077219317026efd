import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { lacks } from '../support/rig.ts';
import { temporaryFolder, tinyCompetition } from './support/competition.ts';
import { CHECKOUT, goTo, judgeOnHost, launch, quit } from './support/console.ts';

test.skip(process.platform !== 'linux', 'It starts the Linux package.');
test.skip(lacks('electron', 'the desktop package'));

test('the package judges and ranks a competition outside the checkout', async () => {
  const [output, folder, home] = [temporaryFolder(), temporaryFolder(tinyCompetition()), temporaryFolder()];
  const runtime = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(CHECKOUT, 'node_modules/electron/dist');
  const version = readFileSync(join(runtime, 'version'), 'utf8').trim().replace(/^v/, '');
  const settings = [`-c.electronDist=${runtime}`, `-c.electronVersion=${version}`, `-c.directories.output=${output}`];
  execFileSync(process.execPath, ['node_modules/electron-builder/cli.js', '--linux', 'dir', ...settings], {
    cwd: CHECKOUT,
  });
  const unpacked = readdirSync(output).find((name) => name.endsWith('unpacked'));

  const { app, page, errors } = await launch(folder, home, {
    executablePath: join(output, unpacked, 'patchcourt-console'),
  });
  try {
    expect(await app.evaluate(({ app }) => app.getAppPath())).toBe(join(output, unpacked, 'resources/app.asar'));
    await judgeOnHost(page);
    await goTo(page, 'Ranking');
    await expect(page.getByRole('table', { name: 'Ranking of build' }).locator('tbody tr')).toContainText([
      '100%',
      '0%',
    ]);
    await expect(page.getByRole('img', { name: /95% intervals/ }).first()).toBeVisible();
    expect(errors).toEqual([]);
  } finally {
    await quit(app);
    for (const made of [output, folder, home]) rmSync(made, { recursive: true, force: true });
  }
});
