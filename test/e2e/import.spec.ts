import { expect, test } from '@playwright/test';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { clonedBenchmark } from '../workflows/import/cloned-benchmark.ts';
import { APR_COMP } from '../workflows/import/look-alikes.ts';
import { temporaryFolder, tinyCompetition, writeFiles } from './support/competition.ts';
import { answerFolderDialog, expectAccessible, goTo, sharedConsole } from './support/console.ts';

const shared = sharedConsole('importing', tinyCompetition());

test('an organizer previews a benchmark, imports it, and imports it again without losing an edit', async () => {
  const { app, page, folder } = shared;
  const benchmark = temporaryFolder(APR_COMP);
  const row = (text: string) =>
    page.getByRole('region', { name: 'Folders of the import' }).getByRole('listitem').filter({ hasText: text });
  const importButton = page.getByRole('button', { name: 'Import', exact: true });
  await goTo(page, 'Import');
  await answerFolderDialog(app, benchmark);
  await page.getByRole('button', { name: 'Choose a folder…' }).click();
  await expect(page.getByText('Would import 2 cases and 1 patch of 1 team; 2 skipped.')).toBeVisible();
  await expect(row('remote/7')).toContainText('fetches it from the network');
  expect(existsSync(join(folder, 'cases/maths-7'))).toBe(false);
  await expect(page.getByText('New cases join the public set')).toBeVisible();
  await page.getByLabel('Set', { exact: true }).selectOption('hidden');
  await page.getByLabel('Further tags').fill('final, 2027');
  await page.getByRole('button', { name: 'Preview again' }).click();
  await expect(page.getByText('New cases join the hidden set')).toBeVisible();
  await expectAccessible(page, 'import');

  await importButton.click();
  await expect(row('cases/maths-7')).toContainText('Imported');
  expect(readFileSync(join(folder, 'cases/maths-7/case.yaml'), 'utf8')).toContain('- final\n  - "2027"\nset: hidden');
  writeFiles(folder, { 'cases/maths-7/source/double.py': '# edited\n' });
  await page.getByRole('button', { name: 'Choose a folder…' }).click();
  await expect(row('cases/maths-7')).toContainText('Kept');
  await expect(importButton).toBeDisabled();
  rmSync(benchmark, { recursive: true });

  await page.getByLabel('What to import').selectOption('predictions');
  const send = (text: string) =>
    page
      .locator('input[data-pick=file]')
      .setInputFiles({ name: 'model.jsonl', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await send('not JSON');
  await expect(page.getByText('This is not valid JSON')).toBeVisible();
  await expectAccessible(page, 'import-refused');
  await send('{"instance_id": "double", "model_name_or_path": "007", "model_patch": null}\n');
  await importButton.click();
  await expect(row('entries/007/patches/double')).toContainText('Imported');
  expect(existsSync(join(folder, 'entries/007/patches/double/1.diff'))).toBe(true);
});

test('tasks that clone their source wait until the organizer names the clones', async () => {
  const { app, page } = shared;
  const choose = async (zone: string, files: Record<string, string>) => {
    await answerFolderDialog(app, temporaryFolder(files));
    await page.getByRole('group', { name: zone }).getByRole('button', { name: 'Choose a folder…' }).click();
  };
  await goTo(page, 'Import');
  await page.getByLabel('What to import').selectOption('apr-comp');
  await choose("Drop the benchmark's folder", clonedBenchmark({ 1: { commit: 'abc' }, 2: { commit: 'def' } }));
  await expect(page.getByText('Would import nothing; 2 waiting for their source.')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Clones' })).toContainText('tiny/half');
  await expectAccessible(page, 'import-clones');
  await choose('The folder of clones', { 'half.git/HEAD': '', 'half.git/objects/pack': '' });
  await expect(page.getByText('Would import 2 cases.')).toBeVisible();
});

test('the rules show how many patches each choice admits', async () => {
  const { page } = shared;
  await goTo(page, 'Rules');
  await page.getByRole('button', { name: 'Track repair' }).click();
  await page.getByLabel('Damaged patches').selectOption('lenient');
  await expect(page.getByText(/on the track repair, Strict admits \d+, Mend \d+ and Lenient \d+/)).toBeVisible();
  await expectAccessible(page, 'rules-admitted');
});
