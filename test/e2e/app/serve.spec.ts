import { chromium, expect, test, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromiumPath, lacks } from '../../support/engines/rig.ts';
import { fixBuild, fixDouble, temporaryFolder, tinyCompetition, writeFiles } from '../support/competition.ts';
import {
  CHECKOUT,
  confirmHostRunner,
  environment,
  expectAccessible,
  goTo,
  judgeOnHost,
  watchErrors,
} from '../support/console.ts';

test.skip(lacks('chromium', 'the console in a browser'));

async function fillIn(page: Page, opener: string, fields: Record<string, string>) {
  await page.getByRole('main').getByRole('button', { name: opener, exact: true }).click();
  for (const [label, text] of Object.entries(fields))
    await page.getByRole('dialog').getByLabel(label, { exact: true }).fill(text);
}

const submit = (page: Page) => page.getByRole('dialog').locator('[type=submit]').click();

/** The organizer and a reviewer answer the same appeal at once. */
async function hearAppeal(organizer: Page, reviewer: Page) {
  await goTo(organizer, 'Phases');
  const appeal = { Case: 'greeting', "The team's reason": 'It builds\nfor <b>us</b>.', 'Your name': 'Organizer' };
  await fillIn(organizer, 'Enter an appeal…', appeal);
  await organizer.getByRole('dialog').getByLabel('Team', { exact: true }).selectOption('bob');
  await submit(organizer);
  await expect(organizer.getByRole('table', { name: 'Appeals' })).toContainText('Open');
  await goTo(organizer, 'Jury');
  await fillIn(organizer, 'Add a reviewer…', { Name: 'Reviewer' });
  await submit(organizer);
  await reviewer.goto(await organizer.getByText(/^http:.*token=/).innerText());
  await expectAccessible(organizer, 'jury');

  await goTo(reviewer, 'Triage');
  await expect(reviewer.locator('blockquote')).toContainText('for <b>us</b>.');
  await expectAccessible(reviewer, 'appeal');
  await fillIn(reviewer, 'Dismiss', { Reason: 'The file is missing.' });
  await expect(reviewer.getByRole('dialog')).toContainText('Goes into the journal as Reviewer');
  await goTo(organizer, 'Triage');
  await fillIn(organizer, 'Dismiss', { Reason: 'It names the wrong file.' });
  await submit(organizer);
  await expect(reviewer.getByText('Ranking final')).toBeAttached();
  await submit(reviewer);
  await expect(reviewer.getByRole('dialog')).toContainText(/Organizer has decided this.*It names the wrong file/);

  await goTo(organizer, 'Jury');
  await organizer.getByRole('button', { name: 'Withdraw the address of Reviewer' }).click();
  await organizer.getByRole('button', { name: 'Withdraw', exact: true }).click();
  await expect(reviewer.getByText('your address withdrawn')).toBeAttached();
}

test('serve shows the same console in a browser, behind its token', async () => {
  const [folder, home] = [temporaryFolder(tinyCompetition()), temporaryFolder()];
  const server = spawn(process.execPath, [join(CHECKOUT, 'dist/main/cli.js'), 'serve', folder], {
    env: environment(home),
  });
  const exited = once(server, 'exit');
  const browser = await chromium.launch({ executablePath: chromiumPath });
  try {
    const [url] = await once(createInterface(server.stdout), 'line');
    const page = await (await browser.newContext()).newPage();
    const errors = watchErrors(page);
    expect((await page.goto(new URL(url).origin)).status()).toBe(401);
    await page.goto(url);
    await judgeOnHost(page);
    expect(page.url()).not.toContain('token');

    await page.reload();
    await goTo(page, 'Ranking');
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Export CSV' }).click();
    expect(readFileSync(await (await download).path(), 'utf8')).toContain('ada');
    await hearAppeal(page, await (await browser.newContext()).newPage());
    expect(errors).toEqual([]);

    writeFiles(folder, { 'entries/ada/patches/double/1.diff': fixDouble('echo $((2 * n))') });
    await page.evaluate(() => void (location.hash = '#/entries?team=ada'));
    await expect(page.getByRole('row', { name: /double/ })).toContainText('Not judged');

    writeFiles(folder, { 'entries/ada/patches/greeting/1.diff': fixBuild('none || sleep 600 #') });
    await page.getByRole('button', { name: 'Judge', exact: true }).click();
    await confirmHostRunner(page);
    await expect(page.getByRole('contentinfo')).toContainText('Judging: 1 of 2');
    server.kill();
    expect(await exited).toEqual([0, null]);
    await expect(page.getByRole('alert').first()).toContainText('Patchcourt does not answer');
    await expect(page.getByRole('contentinfo')).not.toContainText('Judging');
  } finally {
    await browser.close();
    server.kill('SIGKILL');
    for (const made of [folder, home]) rmSync(made, { recursive: true, force: true });
  }
});
