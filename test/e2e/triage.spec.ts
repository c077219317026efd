import { expect, test, type Page } from '@playwright/test';
import { createTwoFilesPatch } from 'diff';
import { stringify } from 'yaml';
import { chainEntry } from '../../src-main/model/journal/chain.ts';
import {
  confirmHostRunner,
  downloaded,
  expectAccessible,
  goTo,
  judgeOnHost,
  sharedConsole,
} from './support/console.ts';

const BUILD = 'set -e\ncp greting.txt out.txt\n';
const fix = (line: string) =>
  createTwoFilesPatch('a/make.sh', 'b/make.sh', BUILD, `set -e\ncp greeting.txt out.txt\n${line}\n`);
const caseFiles = (id: string) => ({
  [`cases/${id}/case.yaml`]: stringify({ track: 'build', build: 'sh make.sh', artifacts: ['out.txt'] }),
  [`cases/${id}/source/make.sh`]: BUILD,
  [`cases/${id}/source/greeting.txt`]: 'hello\n',
  [`cases/${id}/reference.diff`]: fix('echo built'),
});
const NAMES = /night.?owls|early.?birds|Ada Byron/i;

const shared = sharedConsole('the triage screen', {
  'competition.yaml': stringify({
    name: 'Triage Cup',
    tracks: [
      {
        id: 'build',
        scoring: 'build-success-rate',
        tie_break: ['cpu', 'patch-size'],
        audit: { patterns: [{ id: 'shortcut', match: 'shortcut', severity: 'review' }] },
      },
    ],
  }),
  ...caseFiles('one'),
  ...caseFiles('two'),
  ...caseFiles('three'),
  'entries/night-owls/entry.yaml': stringify({ members: ['Ada Byron'] }),
  'entries/night-owls/patches/one/1.diff': fix('echo a shortcut'),
  'entries/night-owls/patches/two/1.diff': fix('echo another shortcut'),
  'entries/night-owls/patches/three/night-owls.diff': fix(
    "printf 'error: \\033[31m%s\\n' NightOwls # Night Owls, Ada Byron",
  ),
  'entries/early-birds/patches/one/1.diff': fix('echo honest'),
  'entries/early-birds/patches/two/1.diff': fix('echo honest'),
});

async function decide(page: Page, verb: string, reason: string) {
  await expect(page.getByRole('dialog').getByRole('button', { name: verb, exact: true })).toBeEnabled();
  await expect(page.getByLabel('Reason')).toBeFocused();
  await page.keyboard.type(reason);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

test('an organizer clears the inbox blind, by keyboard, and the ranking becomes final', async () => {
  const { page } = shared;
  const inbox = page.getByRole('grid', { name: 'Inbox' }).getByRole('row');
  const [item, dialog] = [page.getByRole('region', { name: 'The selected item' }), page.getByRole('dialog')];
  const expectNoName = async () => expect(NAMES.exec(await page.locator('body').innerHTML())?.[0]).toBeUndefined();
  await judgeOnHost(page);
  await page.getByRole('main').getByRole('link', { name: 'Triage' }).first().click();
  await expect(inbox).toHaveCount(3);
  await expect(page.getByText('Ranking provisional')).toBeVisible();
  await expect(item.getByRole('link', { name: 'night-owls' })).toBeVisible();

  await press(page, 'b');
  await expect(inbox.first()).toContainText('Entrant');
  await press(page, 'j');
  await expect(item.getByRole('heading')).toHaveText("Team's name in the patch");
  await expect(page.getByRole('region', { name: 'The patch' })).toContainText('[team] # [team], [team]');
  await expect(page.locator('.diff-pin')).toContainText("This line holds a team's name.");
  await press(page, 't');
  await expect(page.getByRole('region', { name: 'Build log' })).toContainText('error: [team]');
  await expectNoName();
  await expectAccessible(page, 'triage');
  await press(page, 'ControlOrMeta+k');
  await page.keyboard.type('e');
  await expect(page.getByRole('option', { name: 'three', exact: true })).toBeAttached();
  await expectNoName();
  await press(page, 'Escape');
  await expect(dialog).toHaveCount(0);

  await press(page, '1');
  await expect(dialog).toContainText('No rank, score or label of the public set changes.');
  await expect(dialog.getByLabel('Your name')).toBeVisible();
  await page.keyboard.type('Only a signature.');
  await press(page, 'Tab');
  await page.keyboard.type('Grace');
  await press(page, 'Enter');
  await expect(dialog).toHaveCount(0);
  await expect(inbox).toHaveCount(2);

  await expect(page.locator('.diff-pin')).toContainText('shortcut');
  await press(page, 'a', '2');
  await expect(dialog).toContainText('The ranking becomes final.');
  await expect(dialog.getByRole('table', { name: 'Ranks that move on build' }).getByRole('row')).toHaveText([
    /Rank/,
    /Entrant \d2166.7%/,
    /Entrant \d12100%33.3%/,
  ]);
  await expect(dialog.getByLabel('Your name')).toHaveCount(0);
  await expectNoName();
  await expectAccessible(page, 'triage-decision');
  await decide(page, 'Uphold all 2', 'Both skip the work.');
  await expect(page.getByText('The inbox is clear')).toBeVisible();
  await expect(page.getByText('Ranking final')).toBeVisible();

  await press(page, 'b');
  await goTo(page, 'Ranking');
  await expect(page.getByText('Final', { exact: true }).first()).toBeVisible();
  await expect(page.getByRole('row').filter({ hasText: NAMES }).first()).toContainText('early-birds');
});

test('reruns are staged, compared and applied', async () => {
  const { page } = shared;
  await goTo(page, 'Triage');
  await expect(page.getByText('The inbox is clear')).toBeVisible();
  await press(page, 'Shift+R');
  await page.getByRole('dialog').getByLabel('Case').selectOption('three');
  await page.getByLabel('Reruns of each result').fill('2');
  await press(page, 'Enter');
  await confirmHostRunner(page);
  const review = page.getByRole('button', { name: 'Review', exact: true });
  await review.click();
  await expect(page.getByRole('row', { name: /night-owls/ }).getByText('Success')).toHaveCount(3);
  await expectAccessible(page, 'triage-staged');
  await decide(page, 'Apply', 'They are steady.');
  await expect(review).toHaveCount(0);
});

test("the journal undoes a decision, and merges another organizer's", async () => {
  const { page } = shared;
  const rows = page.getByRole('grid', { name: 'Journal' }).getByRole('row');
  await goTo(page, 'Journal');
  await expect(page.getByText('Chain whole')).toBeVisible();
  await expect(rows.nth(1)).toContainText(
    /Grace.*Applied 2 staged reruns.*night-owls on three: success, as before.*They are steady/,
  );
  await press(page, 'j', 'u');
  await expect(page.getByRole('dialog')).toContainText('The ranking becomes provisional.');
  await decide(page, 'Undo', 'Too hasty.');
  await expect(rows.nth(3)).toContainText('Undone');
  await expectAccessible(page, 'journal');

  await goTo(page, 'Ranking');
  await page.getByRole('link', { name: 'Equal on patch size, 3 lines on 1 case' }).first().click();
  await expect(page.getByRole('dialog')).toContainText('CPU time: skipped, since it was not measured');
  const figures = page.getByRole('table', { name: 'Figures for patch-size' }).getByRole('row');
  await expect(figures).toHaveText([/early-birds.*night-owls/, /Total.*3 lines.*3 lines/, /(one|two)3 lines3 lines/]);
  await expectAccessible(page, 'ranking-tie');
  await press(page, 'Escape');
  await page.getByRole('button', { name: 'Breakdowns' }).click();
  await page.getByRole('table', { name: 'Scores by architecture and tag' }).getByText('66.7%').first().click();
  await expect(page.getByRole('button', { name: /^Architecture: / })).toBeVisible();
  await expect(page.getByText('3 results · 3 hidden')).toBeVisible();
  await goTo(page, 'Journal');
  await expect(page.getByText('Chain whole')).toBeVisible();

  const exported = JSON.parse(String(await downloaded(shared, () => press(page, 'e'))));
  const decision = { ...exported.entries[0].decision, ruling: 'uphold' };
  const entries = [
    chainEntry(undefined, { who: 'Alan', when: '2027-01-01T00:00:00.000Z', why: 'It names the team.', decision }),
  ];
  await press(page, 'm');
  await page.locator('input[data-pick=file]').setInputFiles({
    name: 'alan.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify({ ...exported, entries })),
  });
  await page.getByRole('radio', { name: /^Theirs: Upheld/ }).check();
  await expect(page.getByRole('table', { name: 'Results that change' })).toContainText('Invalid output');
  await expectAccessible(page, 'journal-merge');
  await page.getByLabel('Reason').focus();
  await decide(page, 'Merge', 'Alan is right.');
  await expect(rows.nth(1)).toContainText(/Grace.*Upheld.*on three, by night-owls.*Alan is right/);
  await expect(rows.nth(2)).toContainText(/Alan.*Replaced/);
});

test('an Enter that comes before the preview is not lost', async () => {
  const { page } = shared;
  await goTo(page, 'Triage');
  await expect(page.getByRole('region', { name: 'The selected item' })).toContainText('shortcut');
  await page.evaluate(() => {
    const [send, released] = [fetch, new Promise((resolve) => Object.assign(window, { release: resolve }))];
    window.fetch = async (...request) => (await released, send(...request));
  });
  await press(page, '2');
  await expect(page.getByLabel('Reason')).toHaveValue('Both skip the work.');
  await press(page, 'Enter');
  await expect(page.getByText('Working out the effect…')).toBeVisible();
  await page.evaluate(() => window.release());
  await expect(page.getByText('The inbox is clear')).toBeVisible();
});
