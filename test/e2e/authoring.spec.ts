import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixBuild, fixDouble, HTML_NAME, tinyCompetition, writeFiles } from './support/competition.ts';
import { answerFolderDialog, confirmHostRunner, expectAccessible, goTo, sharedConsole } from './support/console.ts';

const shared = sharedConsole('cases and entries', { ...tinyCompetition(), 'cases/typo/case.yaml': 'track: biuld\n' });

const button = (name: string) => shared.page.getByRole('button', { name, exact: true });
const zone = (name: string) => shared.page.getByRole('group', { name });
const caseRow = (name: string) => shared.page.getByRole('grid', { name: 'Cases' }).getByRole('row', { name });
const read = (path: string) => readFileSync(join(shared.folder, path), 'utf8');

function choose(name: string, files: Record<string, string>) {
  const chosen = Object.entries(files).map(([file, text]) => ({
    name: file,
    mimeType: 'text/plain',
    buffer: Buffer.from(text),
  }));
  return zone(name).locator('[data-pick=file]').setInputFiles(chosen);
}

async function chooseFolder(name: string, folder: string, files: Record<string, string>) {
  writeFiles(join(shared.home, folder), files);
  await answerFolderDialog(shared.app, join(shared.home, folder));
  await zone(name).getByRole('button', { name: 'Choose a folder…' }).click();
}

test('cases are checked, filtered by health and read by keyboard', async () => {
  const { page } = shared;
  await goTo(page, 'Cases');
  await expect(caseRow('double')).toContainText('Not checked');
  await button('Check 3 cases').click();
  await confirmHostRunner(page);
  await expect(caseRow('double')).toContainText('Healthy');
  await expectAccessible(page, 'cases');
  await page.setViewportSize({ width: 1100, height: 680 });
  await expect(page.getByRole('columnheader', { name: 'Title' })).toHaveCount(0);
  await expect(page.getByRole('columnheader', { name: 'Solved' })).toBeInViewport({ ratio: 0.99 });
  expect((await page.getByRole('columnheader').first().boundingBox()).width).toBeGreaterThanOrEqual(150);
  await page.setViewportSize({ width: 1280, height: 800 });
  await expect(page.getByRole('columnheader', { name: 'Title' })).toBeVisible();
  await page.getByLabel('Build result').selectOption('Builds (1)');
  await expect(caseRow('double')).toBeVisible();
  await button('Clear').click();
  await page.getByLabel('Health').selectOption('Broken');
  await expect(page.getByText('1 case · 2 hidden')).toBeVisible();
  await caseRow('typo').click();
  await expect(page.getByText(/Did you mean "build"/)).toBeVisible();
  await button('Clear').click();

  for (const key of 'kk') await page.keyboard.press(key);
  await expect(page.getByText('It fails as it stands, and passes with its reference (3 tries).')).toBeVisible();
  await expectAccessible(page, 'case-summary');
  await page.keyboard.press('ControlOrMeta+2');
  await expect(page.getByRole('region', { name: 'double.sh' }).locator('.hljs-built_in')).toHaveText(['read', 'echo']);
  await expectAccessible(page, 'case-source');
  await page.keyboard.press('ControlOrMeta+5');
  await expect(page.getByRole('region', { name: 'The reference' })).toContainText('echo $((n * 2))');
  await page.keyboard.press('ControlOrMeta+6');
  await expect(page.getByRole('grid', { name: 'Results' }).getByRole('link')).toHaveText(['ada', 'bob']);
});

test('a change to a sealed case is shown with its file', async () => {
  const { page } = shared;
  await page.getByRole('tab', { name: 'Checksums' }).click();
  await button('Seal').click();
  await confirmHostRunner(page);
  await expect(page.getByText('Every file matches checksums.sha256.')).toBeVisible();
  writeFiles(shared.folder, { 'cases/double/tests/public/two.out': '5\n' });
  await expect(caseRow('double')).toContainText('Seal mismatch');
  await expect(page.getByText('tests/public/two.out')).toBeVisible();
  await expectAccessible(page, 'case-checksums');
});

test('a new case is checked at once, with its inputs made into tests', async () => {
  const { page } = shared;
  await button('New case').click();
  await expect(zone('Your fix')).toBeVisible();
  await expectAccessible(page, 'new-case');
  await chooseFolder('The broken source', 'triple', { 'double.sh': 'read n\necho $n\n' });
  await expect(page.getByLabel('Id', { exact: true })).toHaveValue('triple');
  await choose('Your fix', { 'wrong.diff': fixBuild('x') });
  await choose('Public inputs', { 'one.txt': '1\n' });
  await choose('Private inputs', { 'seven.in': '7\r\n', 'bad.in': '1 +\n' });
  await choose('Private inputs', { 'four.in': '4\n', 'four.out': '8\n' });
  await expect(page.locator('.chosen-place')).toHaveCount(5);
  await page.getByLabel('Track').selectOption('repair');
  await page.getByLabel('Artifacts').fill('double.sh');
  await page.getByLabel('Run command').fill('sh double.sh');
  await page.reload();
  await expect(button('Remove double.sh')).toBeVisible();
  await page.getByLabel('Run command').press('Enter');
  await expect(page.locator('.place-field').getByRole('alert')).toContainText('The fix does not apply.');
  await expectAccessible(page, 'new-case-refused');

  await button('Remove wrong.diff').click();
  await choose('Your fix', { 'fix.diff': fixDouble('[ "$n" -gt 0 ] && echo $((n * 3))') });
  await expect(button('Remove fix.diff')).toBeVisible();
  await button('Create and check').click();
  await confirmHostRunner(page);
  await expect(caseRow('triple')).toContainText('Healthy');
  await expect(page.getByText(/Left out bad.in: The reference/)).toBeVisible();
  expect(read('cases/triple/tests/private/seven.out')).toBe('21\n');
  await page.getByRole('tab', { name: 'Tests' }).click();
  await expect(page.getByText('1 public test · 1 private test')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Expected and actual output' })).toBeVisible();
  await expect(page.getByText('Its .out has "8" on line 1, where the reference prints "12".')).toBeVisible();
  await expectAccessible(page, 'case-tests');
});

test('a wrong test is edited, deleted and regenerated, and a case is removed and put back', async () => {
  const { page } = shared;
  await page.getByRole('grid', { name: 'Tests' }).getByRole('row', { name: 'seven' }).click();
  await button('Edit the test…').click();
  await page.getByLabel('seven.out').fill('22\n');
  await page.keyboard.press('Escape');
  await expect(page.getByText('What you typed is not saved.')).toBeVisible();
  writeFiles(shared.folder, { 'cases/triple/tests/private/seven.out': '23\n' });
  await expect(page.getByText('seven.out has changed since you began.')).toBeVisible();
  await expectAccessible(page, 'case-edit-test');
  await button('Save over it').click();
  await expect.poll(() => read('cases/triple/tests/private/seven.out')).toBe('22\n');
  await button('Delete').click();
  await expect(page.getByText('1 public test · 0 private tests')).toBeVisible();
  await button('1 removed…').click();
  await button('Put back').click();
  await expect(page.getByText('1 public test · 1 private test')).toBeVisible();
  await button('Regenerate all…').click();
  await button('Regenerate').click();
  await confirmHostRunner(page);
  await expect(page.getByText('Took new outputs for private/seven.')).toBeVisible();

  await page.getByRole('tab', { name: 'Reference' }).click();
  await button('Replace the reference…').click();
  await choose('Your fix', { 'double.sh': 'read n\necho $((3 * n))\n' });
  await expect(button('Remove double.sh')).toBeVisible();
  await expectAccessible(page, 'case-replace');
  await button('Replace').click();
  await expect(page.getByRole('region', { name: 'The reference' })).toContainText('echo $((3 * n))');

  await button('Remove the case').click();
  await button('Remove').click();
  await expect(caseRow('triple')).toHaveCount(0);
  await button('1 removed…').click();
  await expectAccessible(page, 'cases-removed');
  await button('Put back').click();
  await expect(caseRow('triple')).toBeVisible();
});

test('one patch is replaced when the organizer says so, and its entry is edited, removed and put back', async () => {
  const { page } = shared;
  await goTo(page, 'Entries');
  await expect(page.getByRole('row', { name: 'bob' })).toContainText(HTML_NAME);
  await expectAccessible(page, 'entries');
  await choose('Drop an entry', { 'ann.diff': fixBuild('greetings') });
  await expect(page.getByRole('dialog')).toContainText('From ann.diff.');
  await page.getByLabel('Team', { exact: true }).fill('ann');
  // A second drop waits for the first one's dialog, and gets none of its answers.
  await page
    .locator('.drop-zone [data-pick=file]')
    .setInputFiles({ name: '1.diff', mimeType: 'text/plain', buffer: Buffer.from(fixBuild('greeting')) });
  await expect(page.locator('.drop-zone .spin')).toHaveCount(0);
  await expect(page.getByRole('dialog')).toContainText('From ann.diff.');
  await button('Cancel').click();
  await expect(page.getByRole('dialog')).toContainText('From 1.diff.');
  await expect(page.getByLabel('Team', { exact: true })).not.toHaveValue('ann');
  await page.getByLabel('Team', { exact: true }).fill('bob');
  await page.getByLabel('Case', { exact: true }).selectOption('greeting');
  await page.getByLabel('Team', { exact: true }).press('Enter');
  await expect(page.getByText('bob already has an entry.')).toContainText('its patches for double go');
  expect(read('entries/bob/patches/greeting/1.diff')).toBe(fixBuild('greetings'));
  await expectAccessible(page, 'entry-exists');
  await button('Only this case').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(read('entries/bob/patches/greeting/1.diff')).toBe(fixBuild('greeting'));
  expect(read('entries/bob/patches/double/1.diff')).toContain('n * n');

  await button('Edit…').click();
  await page.getByLabel('Members').fill('Bo\nBea\n');
  await expectAccessible(page, 'entry-details');
  await button('Save').click();
  await expect.poll(() => read('entries/bob/entry.yaml')).toContain('Bea');
  await button('Remove the entry…').click();
  await button('Remove').click();
  await button('1 removed…').click();
  await expect(page.getByRole('grid', { name: 'Entries', includeHidden: true })).not.toContainText('bob');
  await button('Put back').click();
  await expect(page.getByRole('row', { name: 'bob' })).toContainText('2 patches');
  await expect(page.getByRole('heading', { name: 'bob' })).toBeVisible();

  await page.keyboard.press('k');
  await expect(page.getByRole('grid', { name: 'Results' }).getByRole('link')).toHaveText([
    'double',
    'greeting',
    'triple',
  ]);
  await expectAccessible(page, 'entry');
  await page.keyboard.press('ControlOrMeta+2');
  await expect(page.getByRole('region', { name: 'double/1.diff' })).toContainText('+echo $((n + n))');
});

test('cases are sealed together, and one moves to the hidden set with its seal', async () => {
  const { page } = shared;
  await goTo(page, 'Cases');
  const sealed = read('cases/double/checksums.sha256');
  await button('Seal 3 cases').click();
  await confirmHostRunner(page);
  await expect(page.getByRole('alert')).toContainText('Sealed 2 cases. Not sealed: typo.');
  await page.getByRole('alert').getByRole('button', { name: 'Dismiss' }).click();
  await button('Move…').click();
  expect(read('cases/greeting/checksums.sha256')).toContain('case.yaml');
  expect(read('cases/double/checksums.sha256')).toBe(sealed);
  await page.getByLabel('greeting').check();
  await expectAccessible(page, 'cases-move');
  await button('Move 1 case').click();
  await expect(caseRow('greeting')).toContainText(/Hidden.*Healthy.*Sealed/);
});

test('a broken case is edited, and a check that takes too long is stopped', async () => {
  const { page } = shared;
  await goTo(page, 'Cases');
  writeFiles(shared.folder, { 'cases/typo/source/a': '' });
  await caseRow('typo').click();
  await expect(page.getByText('Not sealed, because it fails its check.')).toBeVisible();
  await button('Edit…').click();
  await page.getByLabel('case.yaml').fill('track: build\nbiuld: sleep 600\n');
  await button('Save').click();
  await expect(page.getByRole('alert')).toContainText('case.yaml:2: Unknown key "biuld".');
  await expectAccessible(page, 'case-edit');
  await page.getByLabel('case.yaml').fill('track: build\nbuild: sleep 600\n');
  await button('Save').click();
  await expect(caseRow('typo')).toContainText('Not checked');
  await button('Check').click();
  await confirmHostRunner(page);
  await expect(page.getByText('Checking: as it stands')).toBeVisible();
  await button('Stop').click();
  await expect(page.getByRole('alert')).toContainText('The check was stopped.');
});

test('a new case takes a test runner, and says why its suite reports no test', async () => {
  const { page } = shared;
  await goTo(page, 'Cases');
  await button('New case').click();
  await chooseFolder('The broken source', 'proved', { 'double.sh': 'read n\necho $n\n' });
  await choose('Your fix', { 'fix.diff': fixDouble('echo $((n * 2))') });
  await page.getByLabel('Track').selectOption('repair');
  await page.getByLabel('Test runner').selectOption('prove');
  await choose('Public tests', { 'doubles.pl': 'print "1..1\\nok\\n";\n' });
  await expect(button('Remove doubles.pl')).toBeVisible();
  await expectAccessible(page, 'new-case-preset');
  await button('Create and check').click();
  await confirmHostRunner(page);
  await expect(page.getByText(/prove runs files named \*\.t\./)).toContainText('NOTESTS');
  await expectAccessible(page, 'case-no-report');
});

test('a dropped folder arrives whole, except for its Git history', async () => {
  const { page, home } = shared;
  await goTo(page, 'Entries');
  // A browser lists a folder a hundred entries at a time.
  const sources = Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`src/${index}.py`, 'pass\n']));
  const files = { ...sources, 'src/main.py': 'pass\n', 'src/Thumbs.db': 'data' };
  writeFiles(join(home, 'robot'), { ...files, '.git/HEAD': 'ref\n' });
  const uploaded: string[] = [];
  page.on(
    'request',
    (sent) => sent.method() === 'PUT' && uploaded.push(...new URL(sent.url()).searchParams.getAll('path')),
  );
  const { x, y } = await zone('Drop an entry').boundingBox();
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(home, 'robot')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await input.send('Input.dispatchDragEvent', { type, x: x + 10, y: y + 10, data });
  await expect(page.getByLabel('Team', { exact: true })).toHaveValue('robot');
  expect(uploaded.sort()).toEqual(
    Object.keys(files)
      .map((path) => `robot/${path}`)
      .sort(),
  );
  await page.keyboard.press('Escape');
});
