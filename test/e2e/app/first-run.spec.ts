import { expect, test } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { tinyCompetition } from '../support/competition.ts';
import { downloaded, expectAccessible, goTo, runEnded, sharedConsole, showTrack } from '../support/console.ts';

const shared = sharedConsole('the first run, in Docker', tinyCompetition(), { docker: true });
const cell = (key: string) => shared.page.locator(`[data-result="${key}"]`);

test('an organizer presses Run and watches the results arrive', async () => {
  const { page } = shared;
  await goTo(page, 'Results');
  await expect(page.getByRole('gridcell', { name: 'Not judged' })).toHaveCount(2);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('progressbar', { name: 'Progress of the run' })).toBeVisible();
  await runEnded(page, 'Judged 4 results.');
  await expect(page.locator('[data-result]')).toHaveText(['Success', 'Build failure']);
  await showTrack(page, 'repair');
  await expect(page.locator('[data-result]')).toHaveText(['High quality', 'Over-fitting']);
});

test('a result shows its build log and its diff side by side', async () => {
  const { page } = shared;
  await goTo(page, 'Overview');
  await goTo(page, 'Results');
  await cell('bob/greeting').waitFor();
  for (const key of ['j', 'l', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('tab', { name: 'Logs' }).click();
  await expect(page.getByRole('tabpanel')).toContainText("cannot stat 'greetings.txt'");
  await page.getByRole('tab', { name: 'Patch' }).click();
  await page.getByRole('button', { name: 'Split' }).click();
  const changed = page.getByRole('row').filter({ hasText: 'cp greting.txt' });
  await expect(changed.locator('.d2h-code-side-line')).toContainText(['cp greting.txt', 'cp greetings.txt']);
});

test('the ranking is official, and exports in one click or anonymously', async () => {
  const { page } = shared;
  await goTo(page, 'Ranking');
  await expect(page.getByText('Final', { exact: true })).toBeVisible();
  await expect(page.getByText('Unofficial')).toHaveCount(0);
  const csv = await downloaded(shared, () => page.getByRole('button', { name: 'Export CSV' }).click());
  expect(
    parse(csv, { columns: true, bom: true }).map(({ track, rank, team, score }) => [track, rank, team, score]),
  ).toEqual([
    ['build', '1', 'ada', '1'],
    ['build', '2', 'bob', '0'],
    ['repair', '1', 'ada', '4'],
    ['repair', '2', 'bob', '-1'],
  ]);

  await page.keyboard.press('e');
  await page.getByLabel('Format').selectOption('JSON');
  await page.getByLabel('Make the teams anonymous').check();
  await expectAccessible(page, 'export');
  const json = await downloaded(shared, () => page.getByRole('button', { name: 'Export', exact: true }).press('Enter'));
  expect(JSON.parse(json.toString()).tracks[1].rows.map(({ score }) => score)).toEqual([4, -1]);
  expect(json.toString()).not.toContain('"ada"');

  await page.keyboard.press('e');
  await page.getByLabel('Format').selectOption('Report');
  const report = await downloaded(shared, () => page.getByRole('button', { name: 'Export', exact: true }).click());
  expect(report.toString()).toMatch(/<svg[^]*\\begin\{tabular\}/);
});
