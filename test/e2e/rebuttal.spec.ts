import { expect, test, type Page } from '@playwright/test';
import { stringify } from 'yaml';
import { readZip } from '../../src-main/lib/archives/read-zip.ts';
import { fixDouble } from './support/competition.ts';
import {
  confirmHostRunner,
  downloaded,
  expectAccessible,
  goTo,
  judgeOnHost,
  runEnded,
  sharedConsole,
} from './support/console.ts';

// ada leads with 4 points and is wrong below zero. bob's second patch over-fits, which leaves bob 3.
const shared = sharedConsole('the rebuttal', {
  'competition.yaml': stringify({
    name: 'Rebuttal Cup',
    tracks: [{ id: 'repair', scoring: 'patch-quality', points: { 'over-fitting': 2 } }],
  }),
  'cases/double/case.yaml': stringify({ track: 'repair', run: 'sh double.sh' }),
  'cases/double/source/double.sh': 'read n\necho $n\n',
  'cases/double/reference.diff': fixDouble('echo $((n * 2))'),
  'cases/double/tests/public/two.in': '2\n',
  'cases/double/tests/public/two.out': '4\n',
  'cases/double/tests/private/five.in': '5\n',
  'cases/double/tests/private/five.out': '10\n',
  'entries/ada/patches/double/1.diff': fixDouble('echo $((${n#-} * 2))'),
  'entries/bob/patches/double/1.diff': fixDouble('echo $((n + n))'),
  'entries/bob/patches/double/2.diff': fixDouble('echo $((n * n))'),
  'rebuttals/ada/double/wrong.in': '3\n',
  'rebuttals/ada/double/wrong.out': '7\n',
  'rebuttals/ada/double/alone.out': '1\n',
});

async function decide(page: Page, action: string, reason: string) {
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Reason').fill(reason);
  await dialog.getByRole('button', { name: action, exact: true }).click();
  await expect(dialog).toHaveCount(0);
}

async function expectLeader(page: Page, team: string) {
  await goTo(page, 'Ranking');
  await expect(page.getByRole('row').nth(1)).toContainText(team);
  await goTo(page, 'Rebuttal');
}

test('a typed test is checked and accepted, the lead changes hands, and the decision is undone', async () => {
  const { page } = shared;
  const evidence = page.getByRole('region', { name: 'The test' });
  const kill = page.getByRole('button', { name: 'negative kills ada 1.diff' });
  await judgeOnHost(page);
  await expectLeader(page, 'ada');

  await page.getByRole('button', { name: 'Add tests' }).click();
  await page.getByRole('button', { name: 'Input and output' }).click();
  await page.getByLabel('Team', { exact: true }).selectOption('bob');
  await page.getByRole('dialog').getByLabel('Case', { exact: true }).selectOption('double');
  await page.getByLabel('Name', { exact: true }).fill('negative');
  await page.getByLabel('Input', { exact: true }).fill('-3');
  await page.getByLabel('What it shows').fill('<b>Twice</b> a debt is a debt.');
  await expectAccessible(page, 'rebuttal-add');
  await page.getByRole('button', { name: 'Add', exact: true }).click();

  await page.getByRole('button', { name: 'Check 2 tests' }).click();
  await confirmHostRunner(page);
  await kill.click();
  await expect(page.getByRole('row', { name: /ada\/double\/wrong/ })).toContainText('Fails reference');
  await expect(page.getByRole('row', { name: /ada\/double\/alone/ })).toContainText('Malformed');
  for (const text of ['<b>Twice</b> a debt', '-6', '${n#-}', 'High quality'])
    await expect(evidence).toContainText(text);
  await expectAccessible(page, 'rebuttal');
  await page.setViewportSize({ width: 1100, height: 680 });
  await expect(page.getByRole('grid', { name: 'Proposed tests' }).getByTitle('bob/double/negative')).toBeInViewport({
    ratio: 0.99,
  });
  await expect(page.getByRole('grid', { name: 'Proposed tests' }).getByTitle('bob/double/negative')).toHaveCSS(
    'white-space',
    'normal',
  );
  await page.setViewportSize({ width: 1280, height: 800 });

  await page.keyboard.press('1');
  await expect(page.getByRole('region', { name: 'Effect on the ranking' })).toContainText(/High quality\s*Correct/);
  await page.getByLabel('Your name').fill('Grace');
  await expectAccessible(page, 'rebuttal-accept');
  await decide(page, 'Accept', 'Negative numbers are in scope.');
  await expect(evidence).toContainText('Accepted by Grace');
  await expect(evidence.getByText('Correct', { exact: true })).toBeVisible();
  await page.evaluate(() => void (location.hash = '#/run?team=ada&case=double'));
  await expect(page.getByRole('tab', { name: 'Tests', selected: true })).toContainText('2/3');
  await expect(page.getByText('It failed the accepted rebuttal test bob/double/negative.')).toBeVisible();
  await expect(page.getByRole('group', { name: 'Input' })).toHaveText('-3');
  await expectAccessible(page, 'run-rebutted');
  await expectLeader(page, 'bob');

  await kill.click();
  await page.keyboard.press('u');
  await decide(page, 'Undo', 'They are not.');
  await expect(evidence).toContainText('High quality');
  await expectLeader(page, 'ada');
});

test('the packet is saved, the smallest set is accepted in bulk, a search adds nothing, and closing seals it', async () => {
  const { page } = shared;
  await page.getByRole('button', { name: 'Packet' }).click();
  const zip = await downloaded(shared, () => page.getByRole('button', { name: 'Save the zip' }).click());
  expect((await readZip(zip)).filter(({ name }) => name.startsWith('patches/double/'))).toHaveLength(2);
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await page.getByRole('button', { name: 'Mark the smallest set' }).click();
  await page.getByRole('button', { name: 'Accept' }).click();
  await decide(page, 'Accept', 'It keeps every kill.');
  await page.getByRole('button', { name: 'Suggest' }).click();
  await page.getByLabel('Go beyond the ranges').check();
  await page.getByLabel('Seconds').fill('1');
  await expectAccessible(page, 'rebuttal-suggest');
  await page.keyboard.press('Enter');
  await confirmHostRunner(page);
  // The one patch that is left is right.
  await runEnded(page, /^Tried \d+ inputs? and proposed 0 tests/);
  await page.getByRole('button', { name: 'Close', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('The ranking becomes final.');
  await decide(page, 'Seal and close', 'Time is up.');
  await page.getByRole('button', { name: 'negative kills ada 1.diff' }).click();
  await expect(page.getByRole('button', { name: 'Reopen' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});
