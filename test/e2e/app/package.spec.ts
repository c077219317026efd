import { expect, test } from '@playwright/test';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { lacks, lacksProgram } from '../../support/engines/rig.ts';
import { temporaryFolder, tinyCompetition } from '../support/competition.ts';
import {
  CHECKOUT,
  environment,
  expectAccessible,
  goTo,
  launch,
  quit,
  runEnded,
  type Console,
} from '../support/console.ts';

test.skip(process.platform !== 'linux', 'It starts the Linux package.');
test.skip(lacks('electron', 'the desktop package'));
test.skip(lacksProgram('dpkg-deb', 'the desktop package'));
test.describe.configure({ mode: 'serial' });

let output: string;
let executablePath: string;
let packaged: Console;

test.beforeAll(async () => {
  output = temporaryFolder();
  const runtime = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(CHECKOUT, 'node_modules/electron/dist');
  const version = readFileSync(join(runtime, 'version'), 'utf8').trim().replace(/^v/, '');
  const settings = [`-c.electronDist=${runtime}`, `-c.electronVersion=${version}`, `-c.directories.output=${output}`];
  const builder = ['node_modules/electron-builder/cli.js', '--linux', 'dir', ...settings];
  execFileSync(process.execPath, builder, { cwd: CHECKOUT });
  const unpacked = readdirSync(output).find((name) => name.endsWith('unpacked'));
  const deb = execFileSync(join(CHECKOUT, 'scripts/package/finish-linux.sh'), [join(output, unpacked), '1.2.3']);
  execFileSync('dpkg-deb', ['--extract', deb.toString().trim(), join(output, 'installed')]);
  executablePath = join(output, 'installed/opt/patchcourt/patchcourt-console');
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

test("the AppArmor profile names the package's real program", () => {
  const profile = readFileSync(join(output, 'installed/opt/patchcourt/resources/apparmor-profile'), 'utf8');
  const program = /^profile \S+ (\S+)/m.exec(profile)[1];
  expect(readFileSync(join(output, 'installed', program)).toString('latin1', 1, 4)).toBe('ELF');
});

test('where user namespaces are forbidden, the user reads the cure and no FATAL line', () => {
  // The inner namespace uses up the one that the outer allows, and makes the user an ordinary one.
  const forbid = 'echo 1 >/proc/sys/user/max_user_namespaces && exec unshare --map-user=1000 --map-group=1000 "$0"';
  const { stderr, status } = spawnSync('unshare', ['--map-root-user', 'sh', '-c', forbid, executablePath], {
    env: environment(join(output, 'home')),
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(status).not.toBe(0);
  expect(stderr).not.toContain('FATAL');
  expect(existsSync(/sudo chmod 4755 '(.*)'$/m.exec(stderr)[1])).toBe(true);
});

test('the package judges and ranks the bundled competition outside the checkout', async () => {
  const { page, errors } = packaged;
  await page.getByRole('link', { name: 'Start' }).click();
  await page.getByRole('button', { name: 'Try the demo' }).click();
  await runEnded(page);
  await goTo(page, 'Overview');
  await expect(page.getByText('Too few of its cases could be judged here')).toBeVisible();
  await expectAccessible(page, 'overview-without-docker');
  await goTo(page, 'Ranking');
  // Most of the build track's cases need Docker, so the other track is shown first.
  await expect(page.getByRole('tab', { name: 'Repair a faulty program' })).toHaveAttribute('aria-selected', 'true');
  // With no engine the host runner judges, and which cases it can take depends on the machine's tools.
  const rows = page.getByRole('table', { name: 'Ranking of repair' }).locator('tbody tr');
  await expect(rows.first()).toContainText(/Minimalist|Careful/);
  await expect(page.getByRole('img', { name: /95% intervals/ }).first()).toBeVisible();
  expect(errors).toEqual([]);
});
