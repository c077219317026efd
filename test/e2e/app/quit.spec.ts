import { expect, test } from '@playwright/test';
import { stringify } from 'yaml';
import { C } from '../../support/engines/images.ts';
import { tinyCompetition } from '../support/competition.ts';
import {
  answerMessageBox,
  confirmHostRunner,
  goTo,
  launch,
  runEnded,
  sharedConsole,
  showTrack,
} from '../support/console.ts';

// Only bob's patch names `greetings`, so only his build never ends.
const build = 'if grep -q greetings make.sh; then sleep 600; fi; sh make.sh';
const shared = sharedConsole('quitting', {
  ...tinyCompetition(),
  'cases/greeting/case.yaml': stringify({ track: 'build', packages: C, build }),
});
const cell = (key: string) => shared.page.locator(`[data-result="${key}"]`);
const separator = () => shared.page.getByRole('separator', { name: 'Resize the panes' }).first();
const closeWindow = () => shared.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());

test('one result is cancelled while it runs, which the taskbar shows', async () => {
  const { page } = shared;
  const taskbar = await shared.app.evaluateHandle(({ BrowserWindow }) => {
    const [[window], shares] = [BrowserWindow.getAllWindows(), []];
    const setProgressBar = window.setProgressBar.bind(window);
    window.setProgressBar = (share) => {
      shares.push(share);
      setProgressBar(share);
    };
    return shares;
  });
  const shareInTaskbar = () => taskbar.evaluate((shares) => shares.at(-1));
  await goTo(page, 'Results');
  await cell('bob/greeting').click({ modifiers: ['Shift'] });
  await page.keyboard.press('r');
  await confirmHostRunner(page);
  await expect(cell('bob/greeting')).toHaveText('Running');
  await expect.poll(shareInTaskbar).toBe(0);
  await page.getByRole('button', { name: 'Cancel the selection' }).click();
  await expect(page.getByRole('group', { name: 'Selection' })).toContainText('Cancelled, unless already judged.');
  await runEnded(page, '1 cancelled');
  await expect(cell('bob/greeting')).toHaveText('Cancelled');
  await expect.poll(shareInTaskbar).toBe(-1);
  await page.getByRole('button', { name: 'Select none' }).click();
});

test('quitting during a run asks first, and keeps the results, the theme and the panes', async () => {
  const { app, page } = shared;
  await showTrack(page, 'repair');
  await page.getByRole('rowheader', { name: 'double' }).click();
  await page.getByRole('button', { name: 'Run the selection', exact: true }).click();
  await confirmHostRunner(page);
  await runEnded(page);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await confirmHostRunner(page);
  await showTrack(page, 'build');
  await expect(cell('bob/greeting')).toHaveText('Running');
  await showTrack(page, 'repair');
  await page.getByRole('button', { name: 'Switch to the dark theme' }).click();
  await cell('ada/double').click();
  const before = await separator().getAttribute('aria-valuenow');
  await separator().press('ArrowRight');
  await expect(separator()).not.toHaveAttribute('aria-valuenow', before);
  const share = await separator().getAttribute('aria-valuenow');
  await goTo(page, 'Results');

  await answerMessageBox(app, 0);
  await closeWindow();
  await expect(page.getByRole('button', { name: 'Cancel run' })).toBeVisible();
  await answerMessageBox(app, 1);
  const closed = app.waitForEvent('close', { timeout: 120_000 });
  await closeWindow();
  await closed;

  Object.assign(shared, await launch(shared.folder, shared.home));
  await goTo(shared.page, 'Results');
  await expect(cell('bob/greeting')).toHaveText('Cancelled');
  await showTrack(shared.page, 'repair');
  await expect(cell('ada/double')).toHaveText('High quality');
  await expect(shared.page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await cell('ada/double').click();
  await expect(separator()).toHaveAttribute('aria-valuenow', share);
});
