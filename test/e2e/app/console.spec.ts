import { expect, test } from '@playwright/test';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fixBuild, HTML_NAME, tinyCompetition, writeFiles } from '../support/competition.ts';
import {
  answerFolderDialog,
  confirmHostRunner,
  expectAccessible,
  goTo,
  runEnded,
  sharedConsole,
  showTrack,
} from '../support/console.ts';

const shared = sharedConsole('the console', tinyCompetition());
const title = () => shared.page.getByRole('heading', { level: 1 });
const cell = (key: string) => shared.page.locator(`[data-result="${key}"]`);

test('with no engine, nothing runs on the host until the organizer agrees', async () => {
  const { page } = shared;
  await expect(page.getByText('2 results still to be judged.')).toHaveCount(2);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('dialog', { name: 'Run without isolation?' })).toBeVisible();
  await expectAccessible(page, 'confirm');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('link', { name: '0 of 2 judged' })).toHaveCount(2);
});

test('one result is run from the keyboard, and the rest with the mouse', async () => {
  const { page } = shared;
  for (const key of 'gr') await page.keyboard.press(key);
  await expect(cell('ada/greeting')).toHaveText('Not judged');
  for (const key of ['j', 'l', 'Shift+R']) await page.keyboard.press(key);
  await page.getByRole('dialog').getByRole('button', { name: 'Rerun' }).click();
  await expect(page.getByRole('alert')).toContainText('Nothing in this selection has been judged yet.');
  await page.keyboard.press('r');
  await confirmHostRunner(page);
  await runEnded(page, 'Judged 1 result.');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(cell('bob/greeting')).toHaveText('Build failure');
  await expect(cell('ada/greeting')).toHaveText('Not judged');

  await page.getByRole('button', { name: 'Select all' }).click();
  await expect(page.getByText('2 results selected')).toBeVisible();
  await page.getByRole('button', { name: 'Run the selection', exact: true }).click();
  await confirmHostRunner(page);
  await runEnded(page, 'Judged 1 result.');
  await expect(page.locator('#matrix-cursor')).toHaveAttribute('data-result', 'bob/greeting');
  await expect(page.locator('[data-result]')).toHaveText(['Success', 'Build failure']);
  await showTrack(page, 'repair');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await confirmHostRunner(page);
  await runEnded(page, 'Judged 2 results.');
  await expect(cell('ada/double')).toHaveText('High quality');
  await expect(cell('bob/double')).toHaveText('Over-fitting');
  await expectAccessible(page, 'results-matrix');
});

test('a row gives its reason, its tabs fit a small window, and the way back keeps the filter', async () => {
  const { page } = shared;
  await page.setViewportSize({ width: 1100, height: 680 });
  await page.keyboard.press('v');
  await page.getByRole('combobox', { name: 'Team' }).selectOption('bob');
  await expect(page.getByRole('row', { name: /Over-fitting/ })).toContainText('five');
  await expect(page.getByText('1 result · 3 hidden')).toBeVisible();
  await page.getByRole('link', { name: 'double' }).click();
  await page.getByRole('tab', { name: /Tests/ }).click();
  for (const tab of await page.getByRole('tab').all()) await expect(tab).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole('grid', { name: 'Tests' }).getByTitle('five')).toBeInViewport({ ratio: 0.99 });
  await page.getByRole('main').getByRole('link', { name: 'Results' }).click();
  await expect(page.getByText('1 result · 3 hidden')).toBeVisible();
  await page.setViewportSize({ width: 1280, height: 800 });
  await goTo(page, 'Results');
});

test('the list says how many rows a filter hides, and reruns what it shows', async () => {
  const { page } = shared;
  for (const key of 'v/') await page.keyboard.press(key);
  await page.keyboard.type('ada');
  await page.keyboard.press('Enter');
  await expect(page.getByText('2 results · 2 hidden')).toBeVisible();
  await page.keyboard.press('a');
  await expect(page.getByText('2 results selected')).toBeVisible();
  await page.keyboard.press('Shift+R');
  await page.getByRole('dialog').getByRole('button', { name: 'Rerun' }).click();
  await confirmHostRunner(page);
  await runEnded(page, 'Reran 2 results.');
  await expect(page.getByText('Reruns of 2 results are staged, and none ended otherwise.')).toBeVisible();
  await page.getByRole('button', { name: 'Clear' }).click();
  await expect(page.getByRole('grid').getByRole('row')).toHaveCount(5);
  await expectAccessible(page, 'results-list');
});

test('a number on the overview leads to its rows, and Back returns', async () => {
  const { page } = shared;
  await goTo(page, 'Overview');
  await expect(page.getByText('Unofficial')).toHaveCount(2);
  await expectAccessible(page, 'overview');
  await page.getByRole('link', { name: 'bob: 1 over-fitting' }).click();
  await expect(page.getByText('1 result · 3 hidden')).toBeVisible();
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(title()).toHaveText('Overview');
});

test('the palette leads to the ranking, where HTML in a name stays text', async () => {
  const { page } = shared;
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').fill('go to rank');
  await expectAccessible(page, 'palette');
  await page.keyboard.press('Enter');
  const rows = page.getByRole('table', { name: 'Ranking of build' }).locator('tbody tr');
  await expect(rows).toContainText(['ada', HTML_NAME]);
  await expect(rows).toContainText(['100%', '0%']);
  await expect(page.getByRole('img', { name: /95% intervals/ }).first()).toBeVisible();
  await expect(page.locator('main img, main b')).toHaveCount(0);
  await expectAccessible(page, 'ranking');
  await page.getByRole('button', { name: 'Time and cost' }).click();
  const figures = page
    .getByRole('table', { name: 'Time and cost' })
    .getByRole('row', { name: 'ada' })
    .getByRole('cell');
  await expect(figures).toHaveText(['ada', '1', '1', '1', '1', /^[\d.]+ m?s$/]);
  await page.getByRole('tab', { name: /repair/ }).click();
  await page.getByRole('button', { name: 'Head to head' }).click();
  await expect(page.getByRole('table', { name: 'Cases that set them apart' })).toContainText('double');
  await expectAccessible(page, 'head-to-head');
});

test('the native menu and the help sheet come from the same commands', async () => {
  const { app, page } = shared;
  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('go.results').click());
  await expect(title()).toHaveText('Results');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Go to Results');
  await expectAccessible(page, 'help');
  await page.keyboard.press('Escape');
});

test('changes to the folder show up by themselves, a broken file with its cure', async () => {
  const { page, folder } = shared;
  writeFiles(folder, { 'entries/cy/patches/greeting/1.diff': fixBuild('greeting') });
  await expect(cell('cy/greeting')).toHaveText('Not judged');
  writeFiles(folder, { 'competition.yaml': 'name: Tiny Cup\ntraks: []\n' });
  await expect(page.getByText(/competition\.yaml:2.*tracks/)).toBeVisible();
  writeFiles(folder, { 'competition.yaml': tinyCompetition()['competition.yaml'] });
  await expect(cell('ada/greeting')).toHaveText('Success');
});

test('an error that every team meets is rerun by the staged path, and its case voided with a preview', async () => {
  const { page, folder } = shared;
  const patches = ['ada', 'cy'].map((team) => [`entries/${team}/patches/greeting/1.diff`, fixBuild('greetings')]);
  writeFiles(folder, Object.fromEntries(patches));
  await expect(cell('ada/greeting').getByRole('img', { name: /Judged before/ })).toBeVisible();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await confirmHostRunner(page);
  await runEnded(page);
  await page.getByRole('button', { name: 'Failures' }).click();
  const groups = page.getByRole('grid', { name: 'Groups of failed builds' });
  await expect(groups).toContainText(/Every team.*greetings\.txt/);
  await page.getByRole('button', { name: 'Rerun 3 results…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Rerun' }).click();
  await confirmHostRunner(page);
  await runEnded(page, 'Reran 3 results.');
  await expect(page.getByText(/Reruns of \d results are staged/)).toBeVisible();
  await expectAccessible(page, 'results-failures');
  await page.getByRole('button', { name: 'Void 1 case…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Void 1 case' });
  await expect(dialog.locator('.decision-effect')).toContainText('ada');
  await dialog.getByLabel('Reason').fill('The file is missing from the image.');
  await dialog.getByLabel(/name/i).fill('Organizer');
  await dialog.getByRole('button', { name: 'Void' }).click();
  await expect(page.getByText('No build has failed')).toBeVisible();
});

test('a link in a notice is told from its text by more than colour', async () => {
  const { page } = shared;
  await goTo(page, 'Phases');
  await expect(page.locator('.notice').getByRole('link', { name: 'Cases' })).toHaveCSS(
    'text-decoration-line',
    'underline',
  );
  await expectAccessible(page, 'phases-with-no-hidden-case');
});

test('the page has no way out', async () => {
  const { app, page } = shared;
  const reach = await page.evaluate(
    async (folder) => ({
      node: [typeof globalThis.require, typeof globalThis.process],
      popup: window.open('about:blank') ?? window.open(`file://${folder}`),
      notifications: await Notification.requestPermission(),
      policy: (await fetch('/')).headers.get('content-security-policy'),
    }),
    shared.home,
  );
  expect(reach).toEqual({
    node: ['undefined', 'undefined'],
    popup: null,
    notifications: 'denied',
    policy: expect.stringContaining("default-src 'none'; script-src 'self';"),
  });
  expect(app.windows()).toHaveLength(1);
  // Had the page's own request passed for a drop, the console would complain that this is no competition.
  await goTo(page, 'Overview');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('Start shows the engine with its cure, makes a competition and reopens the recent one', async () => {
  const { app, page, home } = shared;
  await goTo(page, 'Start');
  await expect(page.getByRole('listitem').filter({ hasText: 'Problem' }).first()).toContainText('no-engine.sock');
  await expectAccessible(page, 'start');
  await answerFolderDialog(app, join(home, 'Spring Cup'));
  await page.getByRole('button', { name: /^New competition/ }).click();
  await expect(page.getByText('There are no cases yet')).toBeVisible();
  expect(existsSync(join(home, 'Spring Cup', 'competition.yaml'))).toBe(true);
  await expectAccessible(page, 'overview-empty');
  await goTo(page, 'Start');
  await page.getByRole('button', { name: /^Tiny Cup/ }).press('Enter');
  await expect(page).toHaveTitle('Tiny Cup – Patchcourt');
});

async function dropOnWindow(path: string) {
  const input = await shared.page.context().newCDPSession(shared.page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await input.send('Input.dispatchDragEvent', { type, x: 90, y: 500, data });
}

test('a folder dropped on the window is opened, and one that is no competition leaves it open', async () => {
  const { page, home } = shared;
  await dropOnWindow(join(home, 'Spring Cup'));
  await expect(page).toHaveTitle('Spring Cup – Patchcourt');
  writeFiles(home, { 'photos/notes.txt': '' });
  await dropOnWindow(join(home, 'photos'));
  await expect(page.getByRole('alert').filter({ hasText: 'competition.yaml' })).toBeVisible();
  await expect(page).toHaveTitle('Spring Cup – Patchcourt');
  expect(readdirSync(join(home, 'photos'))).toEqual(['notes.txt']);
});

test('the native menu opens a competition, and a dialog that is dismissed changes nothing', async () => {
  const { app, page, folder } = shared;
  const chooseInMenu = (id: string) =>
    app.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id);
  await app.evaluate(({ dialog }) => {
    dialog.showOpenDialog = async (_window, options) => {
      globalThis.askedWith = options.properties;
      return { canceled: true, filePaths: [] };
    };
  });
  await chooseInMenu('file.new');
  await expect.poll(() => app.evaluate(() => globalThis.askedWith)).toEqual(['openDirectory', 'createDirectory']);
  await expect(page).toHaveTitle('Spring Cup – Patchcourt');
  await answerFolderDialog(app, folder);
  await chooseInMenu('file.open');
  await expect(page).toHaveTitle('Tiny Cup – Patchcourt');
});
