import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixBuild, tinyCompetition, writeFiles } from './support/competition.ts';
import {
  answerFolderDialog,
  CHECKOUT,
  confirmHostRunner,
  downloaded,
  expectAccessible,
  goTo,
  runEnded,
  sharedConsole,
} from './support/console.ts';

// A whole competition, from an empty folder to a verified ranking, without a terminal.
const shared = sharedConsole('a whole competition', tinyCompetition());

const SOURCE = { 'make.sh': 'echo building the greeting\ncp greting.txt out.txt\n', 'greeting.txt': 'hello\n' };
const RIGHT = fixBuild('greeting');

const button = (name: string) => shared.page.getByRole('button', { name, exact: true });
const field = (name: string) => shared.page.getByLabel(name, { exact: true });
const cup = () => join(shared.home, 'cup');
const standings = () => shared.page.getByRole('table', { name: 'Ranking of build' }).locator('tbody tr');

async function chooseFolder(zone: string, folder: string, files: Record<string, string>) {
  writeFiles(join(shared.home, folder), files);
  await answerFolderDialog(shared.app, join(shared.home, folder));
  await shared.page.getByRole('group', { name: zone }).getByRole('button', { name: 'Choose a folder…' }).click();
}

async function addCase(id: string, set: string) {
  const { page } = shared;
  await goTo(page, 'Cases');
  await button('New case').first().click();
  await chooseFolder('The broken source', id, SOURCE);
  await expect(field('Id')).toHaveValue(id);
  const fix = { name: 'fix.diff', mimeType: 'text/plain', buffer: Buffer.from(RIGHT) };
  await page.getByRole('group', { name: 'Your fix' }).locator('[data-pick=file]').setInputFiles(fix);
  await expect(button('Remove fix.diff')).toBeVisible();
  await field('Set').selectOption(set);
  await field('Build command').fill('sh make.sh');
  await button('Create and check').click();
  await confirmHostRunner(page);
  await expect(page.getByRole('grid', { name: 'Cases' }).getByRole('row', { name: id })).toContainText('Healthy');
}

async function takeIn(team: string, folder: string, patches: Record<string, string>) {
  await chooseFolder("Drop a team's new version", folder, patches);
  await field('Team').last().fill(team);
  await button('Take in').click();
  await expect(shared.page.getByRole('dialog')).toHaveCount(0);
}

test('cases and entries go into an empty folder, and are validated in public', async () => {
  const { page, app } = shared;
  writeFiles(cup(), { '.keep': '' });
  await goTo(page, 'Start');
  await answerFolderDialog(app, cup());
  await page.getByRole('button', { name: /^New competition/ }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Overview');
  for (const [id, set] of [
    ['one', 'public'],
    ['two', 'public'],
    ['zebra', 'hidden'],
  ])
    await addCase(id, set);

  await goTo(page, 'Phases');
  await takeIn('ada', 'first', { 'one/1.diff': fixBuild('nothing') });
  await takeIn('bob', 'second', {
    'one/1.diff': RIGHT,
    'two/1.diff': fixBuild('nothing'),
    'zebra/1.diff': fixBuild('nothing'),
  });
  await takeIn('ada', 'third', { 'one/1.diff': RIGHT, 'zebra/1.diff': RIGHT });
  await expect(page.getByRole('table', { name: 'Versions' }).locator('tbody tr')).toHaveText([
    /ada.*Final/,
    /bob.*Final/,
    /ada.*Valid/,
  ]);
  await button('Run the public cases').click();
  await confirmHostRunner(page);
  await runEnded(page, /^Judged 4/);
  await expect(page.getByRole('img', { name: /rank after each submission/ })).toBeVisible();
  await expectAccessible(page, 'phases');
  const feedback = (await downloaded(shared, () => button('Save its report').click())).toString();
  expect(feedback).toMatch(/build: score 0.5[^]*one: success[^]*building the greeting[^]*two: no-fix/);
  expect(feedback).not.toContain('zebra');
});

test('a rule shows its effect before it is saved, and the comments stay', async () => {
  const { page } = shared;
  const rules = () => readFileSync(join(cup(), 'competition.yaml'), 'utf8');
  const before = rules();
  await goTo(page, 'Rules');
  await field('Submissions per day').fill('many');
  await expect(page.getByRole('alert')).toContainText('submissions_per_day');
  await field('Submissions per day').fill('');
  await field('No fix').selectOption('exclude');
  await expect(page.getByRole('table', { name: 'Ranks that move on build' }).locator('tbody tr')).toHaveText([
    /ada.*50%.*100%/,
    /bob.*1.*2.*50%/,
  ]);
  await expectAccessible(page, 'rules');
  expect(rules()).toBe(before);
  await button('Save 1 change').click();
  await expect.poll(rules).toContain('no-fix: exclude');
  expect(rules().match(/#.*/g)).toEqual(before.match(/#.*/g));
});

test('the final is frozen, run, amended, exported and verified', async () => {
  const { page } = shared;
  await goTo(page, 'Phases');
  await button('Freeze…').click();
  await button('Freeze').click();
  await confirmHostRunner(page);
  await button('Run the final').click();
  await runEnded(page, /^Judged 2/);
  writeFiles(cup(), { 'cases/zebra/source/notes.txt': 'forgotten\n' });
  await expect(page.getByText('Changed since the freeze, and not judged: The case zebra was changed.')).toBeVisible();
  await expectAccessible(page, 'phases-frozen');
  await button('Amend…').click();
  await field('Reason').fill('zebra lacked its notes');
  await page.keyboard.press('Enter');
  await runEnded(page, /^Judged 2/);

  await goTo(page, 'Ranking');
  await expect(standings()).toHaveText([/ada.*100%/, /bob.*0%/]);
  await expect(page.getByText('Final', { exact: true })).toBeVisible();
  await expect(page.getByText('Edition 2: a hidden case lacked its notes.')).toBeVisible();
  await expectAccessible(page, 'ranking-amended');
  await button('Export…').click();
  await field('Format').selectOption('bundle');
  const bundle = join(shared.home, 'bundle.zip');
  writeFileSync(bundle, await downloaded(shared, () => button('Export').click()));
  const verified = execFileSync(process.execPath, [join(CHECKOUT, 'dist/main/cli.js'), 'verify', bundle, '--json'], {
    encoding: 'utf8',
  });
  expect(JSON.parse(verified)).toMatchObject({ ok: true, ranking: { set: 'hidden', edition: 2 } });
  expect(verified).not.toContain('zebra');
});
