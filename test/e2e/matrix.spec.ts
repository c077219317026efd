import { expect, test } from '@playwright/test';
import { RESULT_VIEWS } from '../support/competitions/result-views.ts';
import { tinyCompetition, writeFiles } from './support/competition.ts';
import { expectAccessible, goTo, sharedConsole } from './support/console.ts';

const numbers = (count: number) => Array.from({ length: count }, (_, at) => at + 1);
const teamFile = (team: number) => [`entries/t${team}/patches/c1/1.diff`, 'a patch\n'];

const shared = sharedConsole('a large matrix', {
  'competition.yaml': tinyCompetition()['competition.yaml'],
  ...Object.fromEntries([
    ...numbers(120).flatMap((number) => [
      [`cases/c${number}/case.yaml`, 'track: build\nimage: any\nbuild: make\n'],
      [`cases/c${number}/source/Makefile`, 'all:\n'],
    ]),
    ...numbers(30).map(teamFile),
  ]),
});
const cell = (key: string) => shared.page.locator(`[data-result="${key}"]`);
const cursor = () => shared.page.locator('#matrix-cursor');

async function scrollTo(top: number, left: number, key: string) {
  await shared.page.getByRole('grid').evaluate((grid, place) => grid.scrollTo(place), { top, left });
  await expect(cell(key)).toBeInViewport();
}

test('the views ask for what is in sight, as the benchmark does', async () => {
  const { page } = shared;
  const asked: string[] = [];
  page.on('request', (request) => asked.push(request.url().split('/api/')[1] ?? ''));
  const last = (start: string) => () => asked.findLast((path) => path.startsWith(start));
  await page.setViewportSize({ width: 1280, height: 800 });
  await goTo(page, 'Results');
  await expect.poll(last('results/matrix')).toBe(RESULT_VIEWS.matrix);
  await page.keyboard.press('v');
  await expect.poll(last('results/list')).toBe(RESULT_VIEWS.list);
  await page.keyboard.press('v');
  await expect(cell('t1/c1')).toBeVisible();
});

test('the keys reach beyond what was fetched, and go on from a cursor that was scrolled out of sight', async () => {
  const { page } = shared;
  for (const key of 'j'.repeat(70) + 'l'.repeat(20)) await page.keyboard.press(key);
  await expect(cursor()).toHaveAttribute('data-result', 't21/c70');
  await page.keyboard.press('x');
  await scrollTo(0, 0, 't1/c1');
  await page.keyboard.press('k');
  await expect(cursor()).toHaveAttribute('data-result', 't21/c69');
  await expect(cell('t21/c70')).toHaveAttribute('aria-selected', 'true');
  await expectAccessible(page, 'results-large-matrix');

  await scrollTo(0, 0, 't1/c1');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/run\?team=t21&case=c69/);
  await page.evaluate(() => history.back());
  await expect(cell('t21/c69')).toBeInViewport();
});

test('the far corner follows the folder, and a filter brings the view back', async () => {
  const { page, folder } = shared;
  await scrollTo(1e6, 1e6, 't30/c120');
  writeFiles(folder, Object.fromEntries([teamFile(31)]));
  await expect(cell('t31/c120')).toBeAttached();
  await page.getByRole('columnheader', { name: 't30' }).click();
  await expect(page.getByText('120 results selected')).toBeVisible();
  await page.keyboard.press('/');
  await page.keyboard.type('c11');
  await expect(cell('t30/c11')).toBeInViewport();
  await page.evaluate(() => (location.hash += '&at=t30/c11'));
  await page.getByRole('combobox', { name: 'Team' }).selectOption('t2');
  // Otherwise R would run a result that is out of sight.
  await expect(page).not.toHaveURL(/[?&]at=/);
  await expect(cell('t2/c119')).toBeInViewport();
});

test('Enter does not open a result that the filter hides', async () => {
  const { page } = shared;
  await page.evaluate(() => (location.hash = '#/results?team=t2&at=t1%2Fc1'));
  await expect(cell('t2/c1')).toBeVisible();
  await page.getByRole('grid').press('Enter');
  // Its answer comes after any that Enter asked for.
  await page.keyboard.press('j');
  await expect(cursor()).toHaveAttribute('data-result', 't2/c1');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/run\?team=t2&case=c1$/);
});

test('the dense view fits 30 teams and a hundred cases in a small window', async () => {
  const { page } = shared;
  await page.setViewportSize({ width: 1100, height: 680 });
  await goTo(page, 'Results');
  await page.keyboard.press('d');
  for (const corner of ['t1/c1', 't30/c100']) await expect(cell(corner)).toBeInViewport({ ratio: 0.9 });
  await cell('t3/c7').hover();
  await expect(page.getByText('t3 on c7')).toBeVisible();
  await page.keyboard.press('n');
  await expect(page.getByText('Cases 101–120 of 120')).toBeVisible();
  await page.getByRole('columnheader', { name: 'c120: solved by 0 of 31' }).click();
  await expect(page.getByText('31 results selected')).toBeVisible();
  for (const key of ['j', 'j', 'l', 'Enter']) await page.keyboard.press(key);
  await expect(page).toHaveURL(/run\?team=t2&case=c102$/);
});
