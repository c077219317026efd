import { expect, test } from '@playwright/test';
import { readdirSync } from 'node:fs';
import { stringify } from 'yaml';
import { C } from '../../support/engines/images.ts';
import { tinyCompetition } from '../support/competition.ts';
import { expectAccessible, goTo, runEnded, sharedConsole } from '../support/console.ts';

// Neither case is ever ready, so that one holds the slot and the other waits.
const endless = (track: string) => stringify({ track, packages: C, build: 'sleep 600', run: 'true' });
const files = {
  ...tinyCompetition(),
  'cases/greeting/case.yaml': endless('build'),
  'cases/double/case.yaml': endless('repair'),
};
const shared = sharedConsole('engines', files, { docker: true });

test('a visit tries no sandbox until the organizer asks for one', async () => {
  const { page } = shared;
  await goTo(page, 'Engines');
  const limits = page.getByRole('listitem').filter({ has: page.getByText('Limits', { exact: true }) });
  await expect(limits).toContainText('Not tried');
  await expectAccessible(page, 'engines-untried');
  await page.getByRole('button', { name: 'Try a sandbox' }).click();
  await expect(limits).toContainText(/stopped an endless loop.*Ready/, { timeout: 120_000 });
  await expect(page.getByRole('button', { name: 'Copy for a bug report' })).toBeVisible();
  await limits.scrollIntoViewIfNeeded();
  await expectAccessible(page, 'engines-tried');
});

test("an organizer sets an engine's slots, and watches its jobs and its queue", async () => {
  const { page, home } = shared;
  const save = page.getByRole('button', { name: 'Save' });
  await goTo(page, 'Engines');
  await page.getByRole('button', { name: 'Kubernetes' }).click();
  await page.getByLabel('Registry').fill('https://not a prefix');
  await save.click();
  await expect(page.getByLabel('Registry')).toHaveAccessibleDescription(/^"Registry" is not valid. Give a prefix like/);
  await expectAccessible(page, 'engines-cluster');
  await page.getByLabel('Registry').clear();

  await page.getByRole('button', { name: 'Docker' }).click();
  await page.getByLabel('Slots', { exact: true }).fill('1');
  await save.click();
  await expect.poll(() => readdirSync(home)).toContain('engine.json');

  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByText('1 of 1 slots busy, 1 waiting')).toBeVisible({ timeout: 240_000 });
  await expect(page.getByRole('list', { name: /^Jobs of/ }).getByRole('listitem')).toHaveText([
    /Trying the case/,
    /Waiting for a slot/,
  ]);
  await expectAccessible(page, 'engines');
  await page.getByRole('button', { name: 'Cancel run' }).click();
  await runEnded(page, /cancelled/);
  await expect(page.getByText('Nothing is running.')).toBeVisible();
});
