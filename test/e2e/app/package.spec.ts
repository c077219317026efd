import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { lacks } from '../../support/engines/rig.ts';
import { temporaryFolder, tinyCompetition } from '../support/competition.ts';
import { CHECKOUT, goTo, launch, quit, runEnded, type Console } from '../support/console.ts';

test.skip(process.platform !== 'linux', 'It starts the Linux package.');
test.skip(lacks('electron', 'the desktop package'));
test.describe.configure({ mode: 'serial' });

let output: string;
let packaged: Console;

test.beforeAll(async () => {
  output = temporaryFolder();
  const runtime = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(CHECKOUT, 'node_modules/electron/dist');
  const version = readFileSync(join(runtime, 'version'), 'utf8').trim().replace(/^v/, '');
  const settings = [`-c.electronDist=${runtime}`, `-c.electronVersion=${version}`, `-c.directories.output=${output}`];
  const builder = ['node_modules/electron-builder/cli.js', '--linux', 'dir', ...settings];
  execFileSync(process.execPath, builder, { cwd: CHECKOUT });
  const unpacked = readdirSync(output).find((name) => name.endsWith('unpacked'));
  const executablePath = join(output, unpacked, 'patchcourt-console');
  packaged = await launch(temporaryFolder(tinyCompetition()), temporaryFolder(), { executablePath });
});

test.afterAll(async () => {
  if (packaged) await quit(packaged.app);
  for (const made of [output, packaged?.folder, packaged?.home].filter(Boolean)) rmSync(made, { recursive: true });
});

test('the package carries no development files', async () => {
  const archive = await packaged.app.evaluate(({ app }) => app.getAppPath());
  expect(archive.startsWith(output) && archive.endsWith('app.asar')).toBe(true);
  const list = (folder: string) =>
    packaged.app.evaluate((_, path) => process.getBuiltinModule('node:fs').readdirSync(path), join(archive, folder));
  expect((await list('')).toSorted()).toEqual(['dist', 'node_modules', 'package.json']);
  const modules = await list('node_modules');
  const { devDependencies } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
  const unwanted = [...Object.keys(devDependencies), 'better-sqlite3-node20', '@types'];
  expect(modules).toContain('dockerode');
  expect(modules.filter((name) => unwanted.includes(name))).toEqual([]);
});

test('the package judges and ranks the bundled competition outside the checkout', async () => {
  const { page, errors } = packaged;
  await page.getByRole('link', { name: 'Start' }).click();
  await page.getByRole('button', { name: 'Try the demo' }).click();
  await runEnded(page);
  await goTo(page, 'Ranking');
  await page.getByRole('tab', { name: 'Repair a faulty program' }).click();
  // With no engine the host runner judges, and which cases it can take depends on the machine's tools.
  const rows = page.getByRole('table', { name: 'Ranking of repair' }).locator('tbody tr');
  await expect(rows.first()).toContainText(/Minimalist|Careful/);
  await expect(page.getByRole('img', { name: /95% intervals/ }).first()).toBeVisible();
  expect(errors).toEqual([]);
});
