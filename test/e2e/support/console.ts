import AxeBuilder from '@axe-core/playwright';
import { _electron, expect, test, type ElectronApplication, type Page } from '@playwright/test';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { dockerEnv, lacks } from '../../support/engines/rig.ts';
import { temporaryFolder, type Files } from './competition.ts';

export const CHECKOUT = join(import.meta.dirname, '../../..');

interface LaunchOptions {
  /** With it the app finds the rig's engine. Without it the app finds none, and offers the host runner. */
  docker?: boolean;
  /** A packaged app, in place of the checkout's. */
  executablePath?: string;
}

export interface Console {
  app: ElectronApplication;
  page: Page;
  /** The competition. */
  folder: string;
  /** The user's settings; downloads land here too. */
  home: string;
  /** Uncaught errors and breaches of the content policy. */
  errors: string[];
}

export function environment(home: string, docker = false) {
  const engine = docker ? dockerEnv : { DOCKER_HOST: `unix://${join(home, 'no-engine.sock')}` };
  return { ...process.env, ...engine, PATCHCOURT_HOME: home };
}

export function watchErrors(page: Page) {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
  return errors;
}

export async function launch(
  folder: string,
  home: string,
  { docker, executablePath }: LaunchOptions = {},
): Promise<Console> {
  const args = [...(executablePath ? [] : [CHECKOUT]), folder, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  const app = await _electron.launch({ executablePath, args, cwd: home, env: environment(home, docker) });
  const page = await app.firstWindow();
  page.setDefaultTimeout(60_000);
  const errors = watchErrors(page);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.getByRole('heading', { level: 1 }).waitFor();
  return { app, page, folder, home, errors };
}

/** Answers the native question about a run under way, which would otherwise keep the window open. */
export async function quit(app: ElectronApplication) {
  await answerMessageBox(app, 1).catch(() => undefined);
  await app.close();
}

/** One window for all the tests of a file, which run in order. The fields are there once the first test begins. */
export function sharedConsole(group: string, files: Files, options: LaunchOptions = {}) {
  const shared = {} as Console;
  const skipped = lacks('electron', group) || (options.docker === true && lacks('docker', group));
  test.skip(skipped);
  test.describe.configure({ mode: 'serial' });
  test.beforeAll(async () => {
    Object.assign(shared, await launch(temporaryFolder(files), temporaryFolder(), options));
  });
  test.afterEach(() => expect(shared.errors).toEqual([]));
  test.afterAll(async () => {
    if (shared.app === undefined) return;
    await quit(shared.app);
    for (const folder of [shared.folder, shared.home]) rmSync(folder, { recursive: true, force: true });
  });
  return shared;
}

export async function goTo(page: Page, title: string) {
  await page.getByRole('navigation', { name: 'Screens' }).getByRole('link', { name: title }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
}

/** On Results, whose matrix shows one track at a time. */
export function showTrack(page: Page, track: string) {
  return page.getByRole('group', { name: 'Track' }).getByRole('button', { name: track }).click();
}

export function confirmHostRunner(page: Page) {
  return page.getByRole('button', { name: 'Run on this computer' }).click();
}

/** Waits for the notice that ends a run, and dismisses it so that the next run's can be told from it. */
export async function runEnded(page: Page, text: string | RegExp = /^Judged \d/) {
  const notice = page.locator('.toast').filter({ hasText: text });
  await notice.waitFor({ timeout: 240_000 });
  await notice
    .getByRole('button', { name: 'Dismiss' })
    .dispatchEvent('click', undefined, { timeout: 1000 })
    .catch(() => undefined);
  await expect(notice).toHaveCount(0);
}

/** Presses Run on the Overview, accepts the host runner and waits for the end. */
export async function judgeOnHost(page: Page) {
  await goTo(page, 'Overview');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await confirmHostRunner(page);
  await runEnded(page);
}

export function answerFolderDialog(app: ElectronApplication, folder: string) {
  return app.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
  }, folder);
}

export function answerMessageBox(app: ElectronApplication, button: number) {
  return app.evaluate(({ dialog }, response) => {
    dialog.showMessageBox = async () => ({ response, checkboxChecked: false });
  }, button);
}

/** The file that `trigger` makes the window save. */
export async function downloaded({ app, home }: Console, trigger: () => Promise<unknown>) {
  const path = join(home, `download-${crypto.randomUUID()}`);
  await app.evaluate(({ session }, target) => {
    session.defaultSession.once('will-download', (_event, item) => {
      item.setSavePath(target);
      item.once('done', () => process.getBuiltinModule('node:fs').writeFileSync(`${target}.done`, ''));
    });
  }, path);
  await trigger();
  await expect.poll(() => existsSync(`${path}.done`)).toBe(true);
  return readFileSync(path);
}

// The smallest window, and then the usual one, in which the journey goes on.
const PICTURE_SIZES = [
  { width: 1100, height: 680 },
  { width: 1280, height: 800 },
];

/** Fails on what axe finds serious. With PATCHCOURT_SCREENSHOTS set, checks both themes and saves pictures there. */
export async function expectAccessible(page: Page, name: string) {
  const pictures = process.env.PATCHCOURT_SCREENSHOTS;
  for (const colorScheme of pictures ? (['dark', 'light'] as const) : [null]) {
    if (pictures && colorScheme) {
      mkdirSync(pictures, { recursive: true });
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      for (const size of PICTURE_SIZES) {
        await page.setViewportSize(size);
        await page.screenshot({ path: join(pictures, `${name}-${size.width}-${colorScheme}.png`) });
      }
    }
    // Axe's usual mode opens a second page, which Electron does not allow.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}: ${id}: ${html}`))).toEqual([]);
  }
}
