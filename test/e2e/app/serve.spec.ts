import { chromium, expect, test } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromiumPath, lacks } from '../../support/engines/rig.ts';
import { fixBuild, fixDouble, temporaryFolder, tinyCompetition, writeFiles } from '../support/competition.ts';
import { CHECKOUT, confirmHostRunner, environment, goTo, judgeOnHost, watchErrors } from '../support/console.ts';

test.skip(lacks('chromium', 'the console in a browser'));

test('serve shows the same console in a browser, behind its token', async () => {
  const [folder, home] = [temporaryFolder(tinyCompetition()), temporaryFolder()];
  const server = spawn(process.execPath, [join(CHECKOUT, 'dist/main/cli.js'), 'serve', folder], {
    env: environment(home),
  });
  const exited = once(server, 'exit');
  const browser = await chromium.launch({ executablePath: chromiumPath });
  try {
    const [url] = await once(createInterface(server.stdout), 'line');
    const page = await browser.newPage();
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
