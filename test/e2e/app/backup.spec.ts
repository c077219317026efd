import { expect, test } from '@playwright/test';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tinyCompetition, writeFiles } from '../support/competition.ts';
import { downloaded, expectAccessible, sharedConsole } from '../support/console.ts';

const shared = sharedConsole('backing up', tinyCompetition());

test('an organizer backs the competition up, and goes back to that backup', async () => {
  const { page, folder } = shared;
  const command = async (title: string) => {
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('option', { name: title }).click();
  };
  const restore = async (buffer: Buffer) => {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Choose a backup…' }).click();
    await (await chooser).setFiles({ name: 'cup.tar.gz', mimeType: 'application/gzip', buffer });
  };
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();
  const archive = await downloaded(shared, () => command('Back up the competition…'));
  writeFiles(folder, { 'later.txt': 'written after the backup' });

  await command('Restore a backup…');
  await expectAccessible(page, 'restore');
  await restore(archive.subarray(0, -10));
  await expect(page.getByRole('alert')).toContainText('not a whole Patchcourt backup');
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();

  await command('Restore a backup…');
  await restore(archive);
  await expect(page.getByText('Restored the backup of')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();
  const [kept] = readdirSync(join(folder, '.patchcourt/replaced'));
  const places = [folder, join(folder, '.patchcourt/replaced', kept)];
  expect(places.map((place) => existsSync(join(place, 'later.txt')))).toEqual([false, true]);
});
