import { expect, test } from '@playwright/test';
import { caseFiles, diffOf, rulesFile, teamFiles } from '../support/competitions/competition-files.ts';
import { expectAccessible, goTo, judgeOnHost, sharedConsole } from './support/console.ts';

const BROKEN = 'echo ok 1\necho not ok 2\nfalse\n';
const fix = (files: string) =>
  diffOf('make.sh', BROKEN, `echo ok 1\necho ok 2\ntouch ${files}\ntar -cf out.tar ${files}\n`);

const shared = sharedConsole('a case with no reference', {
  ...rulesFile(),
  ...caseFiles('zed', { track: 'build', build: 'sh -e make.sh', artifacts: ['out.tar'] }, { 'source/make.sh': BROKEN }),
  ...teamFiles('zed', { first: fix('zed convert'), second: fix('convert zed'), thin: fix('zed') }),
});

test('an organizer sees a repair beside the others, and adopts a whole one', async () => {
  const { page } = shared;
  await judgeOnHost(page);
  await goTo(page, 'Triage');
  const table = page.getByRole('table', { name: 'Compared with: Other teams' });
  await expect(table.getByRole('row', { name: /convert/ })).toContainText('Missing');
  await expectAccessible(page, 'comparison');

  await goTo(page, 'Ranking');
  await expect(page.getByText('zed: It has no reference, no control and no failure log.')).toBeVisible();
  await expectAccessible(page, 'ranking-evidence');

  await page.evaluate(() => (location.hash = '#/run?team=first&case=zed&tab=patch'));
  await page.getByRole('button', { name: 'Adopt as reference' }).click();
  await expectAccessible(page, 'adopt');
  await page.getByRole('dialog').getByRole('button', { name: 'Adopt' }).click();
  await expect(page.getByText('It is now the reference.')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Adopt as reference' })).toHaveCount(0);
});
