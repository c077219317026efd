import { expect, test } from '@playwright/test';
import { stringify } from 'yaml';
import { fixDouble } from './support/competition.ts';
import { expectAccessible, judgeOnHost, sharedConsole } from './support/console.ts';

const caseFiles = (id: string, privateTests: Record<string, string>) => ({
  [`cases/${id}/case.yaml`]: stringify({ track: 'repair', run: 'sh double.sh' }),
  [`cases/${id}/source/double.sh`]: 'read n\necho $n\n',
  [`cases/${id}/reference.diff`]: fixDouble('echo $((n * 2))'),
  [`cases/${id}/tests/public/two.in`]: '2\n',
  [`cases/${id}/tests/public/two.out`]: '4\n',
  ...Object.fromEntries(
    Object.entries(privateTests).map(([name, text]) => [`cases/${id}/tests/private/${name}`, text]),
  ),
  [`entries/ada/patches/${id}/1.diff`]: fixDouble('echo $((n + n))'),
  [`entries/bob/patches/${id}/1.diff`]: fixDouble('echo $((n * n))'),
});
const MISTYPED = { 'five.in': '5\n', 'five.out': 'l0\n', 'zero.in': '0\n', 'zero.out': '0\n' };

const shared = sharedConsole('weak cases', {
  'competition.yaml': stringify({
    name: 'Weak Cup',
    tracks: [{ id: 'repair', scoring: 'patch-quality', rebuttal: 'none' }],
  }),
  ...caseFiles('first', MISTYPED),
  ...caseFiles('second', MISTYPED),
  ...caseFiles('third', {}),
});

test('an organizer sees why tests are set aside, accepts them in bulk and voids a case', async () => {
  const { page } = shared;
  const [item, dialog] = [page.getByRole('region', { name: 'The selected item' }), page.getByRole('dialog')];
  const decide = async (action: string) => {
    await dialog.getByLabel('Reason').fill('Seen.');
    await dialog.getByRole('button', { name: action, exact: true }).click();
    await expect(dialog).toHaveCount(0);
  };
  await judgeOnHost(page);
  await page.getByRole('listitem').filter({ hasText: 'Tests set aside: 2 cases' }).getByRole('link').click();
  await expect(page.getByRole('grid', { name: 'Inbox' }).getByRole('row')).toHaveCount(2);
  await expect(item).toContainText(/The reference fails private\/five.*l0.*10/s);
  await expectAccessible(page, 'triage-set-aside');
  await page.keyboard.press('a');
  await page.keyboard.press('1');
  await dialog.getByLabel('Your name').fill('Grace');
  await decide('Accept all 2');

  await page.getByLabel('Filter items').clear();
  await expect(item).toContainText('There are no private tests');
  await expectAccessible(page, 'triage-empty-suite');
  await item.getByRole('button', { name: 'Void the case…' }).click();
  await expect(dialog.getByLabel('Case', { exact: true })).toHaveValue('third');
  await decide('Void the case');
  await expect(page.getByText('Ranking final')).toBeVisible();
});
