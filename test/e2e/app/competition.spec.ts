import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { readZip } from '../../../src-main/lib/archives/read-zip.ts';
import { zipOf } from '../../support/files/zip.ts';
import { fixBuild, fixDouble, tinyCompetition, writeFiles } from '../support/competition.ts';
import {
  answerFolderDialog,
  CHECKOUT,
  confirmHostRunner,
  downloaded,
  expectAccessible,
  goTo,
  runEnded,
  sharedConsole,
} from '../support/console.ts';

// A whole competition, from an empty folder to a verified ranking, without a terminal.
const shared = sharedConsole('a whole competition', tinyCompetition());

const RIGHT = fixBuild('greeting');
const BUILD_CASE = {
  source: { 'make.sh': 'echo building the greeting\ncp greting.txt out.txt\n', 'greeting.txt': 'hello\n' },
  fix: RIGHT,
  inputs: [],
  track: 'build',
  command: ['Build command', 'sh make.sh'],
};
const REPAIR_CASE = {
  source: { 'double.sh': 'read n\necho $n\n' },
  fix: fixDouble('echo $((n * 2))'),
  inputs: [
    ['Public inputs', 'two.in', '2\n'],
    ['Private inputs', 'five.in', '5\n'],
  ],
  track: 'repair',
  command: ['Run command', 'sh double.sh'],
};

const button = (name: string) => shared.page.getByRole('button', { name, exact: true });
const field = (name: string) => shared.page.getByLabel(name, { exact: true });
const cup = () => join(shared.home, 'cup');
const standings = () => shared.page.getByRole('table', { name: 'Ranking of build' }).locator('tbody tr');

async function chooseFolder(zone: string, folder: string, files: Record<string, string>) {
  writeFiles(join(shared.home, folder), files);
  await answerFolderDialog(shared.app, join(shared.home, folder));
  await shared.page.getByRole('group', { name: zone }).getByRole('button', { name: 'Choose a folder…' }).click();
}

function chooseFile(zone: string, name: string, text: string | Buffer) {
  const file = { name, mimeType: 'text/plain', buffer: Buffer.from(text) };
  return shared.page.getByRole('group', { name: zone }).locator('[data-pick=file]').setInputFiles(file);
}

async function addCase(id: string, set: string, { source, fix, inputs, track, command } = BUILD_CASE) {
  const { page } = shared;
  await goTo(page, 'Cases');
  await button('New case').first().click();
  await chooseFolder('The broken source', id, source);
  await expect(field('Id')).toHaveValue(id);
  for (const [zone, name, text] of [['Your fix', 'fix.diff', fix], ...inputs]) {
    await chooseFile(zone, name, text);
    await expect(button(`Remove ${name}`)).toBeVisible();
  }
  await field('Track').selectOption(track);
  await field('Set').selectOption(set);
  await field(command[0]).fill(command[1]);
  await button('Create and check').click();
  await confirmHostRunner(page);
  await expect(page.getByRole('grid', { name: 'Cases' }).getByRole('row', { name: id })).toContainText('Healthy');
}

async function decide(action: string, reason: string) {
  const dialog = shared.page.getByRole('dialog');
  await dialog.getByLabel('Reason').fill(reason);
  await dialog.getByRole('button', { name: action, exact: true }).click();
  await expect(dialog).toHaveCount(0);
}

async function takeIn(team: string, folder: string, patches: Record<string, string>) {
  await chooseFolder("Drop a team's new version", folder, patches);
  await shared.page.getByRole('dialog').getByLabel('Team', { exact: true }).fill(team);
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
  await addCase('yak', 'hidden', REPAIR_CASE);

  await goTo(page, 'Phases');
  await takeIn('ada', 'first', { 'one/1.diff': fixBuild('nothing') });
  await takeIn('bob', 'second', {
    'one/1.diff': RIGHT,
    'two/1.diff': fixBuild('nothing'),
    'zebra/1.diff': RIGHT.replace('greeting.txt out.txt', '$& # \u202e'),
    'yak/1.diff': fixDouble('echo $((n + n))'),
  });
  await takeIn('ada', 'third', {
    'one/1.diff': RIGHT,
    'zebra/1.diff': RIGHT,
    'yak/1.diff': fixDouble('echo $((${n#-} * 2))'),
  });
  await expect(page.getByRole('table', { name: 'Versions' }).locator('tbody tr')).toHaveText([
    /ada.*Final/,
    /bob.*Final/,
    /ada.*Valid/,
  ]);
  await page.getByRole('table', { name: 'Versions' }).getByRole('button', { name: 'Copy the receipt' }).last().click();
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toMatch(/^[0-9a-f]{64}$/);
  await button('Run the public cases').click();
  await confirmHostRunner(page);
  await runEnded(page, /^Judged 4/);
  await expect(page.getByRole('img', { name: /^build: rank after each submission/ })).toBeVisible();
  await expectAccessible(page, 'phases');
  await expect(page.getByRole('table', { name: 'Versions' }).locator('tbody tr')).toHaveText([
    /ada.*build: 50.0%/,
    /bob.*build: 50.0%/,
    /ada.*build: 0.0% on 1 of 2 cases/,
  ]);
  const feedback = (await downloaded(shared, () => button('Save its page').click())).toString();
  expect(feedback).toMatch(/50.0%[^]*>one<[^]*success[^]*building the greeting[^]*>two<[^]*no-fix/);
  expect(feedback).not.toContain('zebra');
  const reports = await readZip(await downloaded(shared, () => button('Save all as a zip').click()));
  expect(reports.map(({ name }) => name)).toEqual(
    ['ada.html', 'ada.txt', 'bob.html', 'bob.txt'].map((name) => `feedback-${name}`),
  );
  expect(reports[0].bytes.toString()).toBe(feedback);

  const watching = page.getByRole('switch', { name: 'Watch the inbox' });
  await watching.click();
  await confirmHostRunner(page);
  await expect(watching).toBeChecked();
  writeFiles(cup(), { 'inbox/ada/broken.zip': 'no zip' });
  await expect(page.getByRole('table', { name: 'Inbox events' })).toContainText(
    /ada: "broken.zip".*cannot be read as a zip/,
  );
  await expect.poll(() => existsSync(join(cup(), 'site/index.html'))).toBe(true);
  expect(readFileSync(join(cup(), 'outbox/ada/feedback.html'), 'utf8')).toBe(feedback);
  await watching.click();
  await expect(watching).not.toBeChecked();
  await goTo(page, 'Ranking');
  await expect(standings()).toHaveText([/^1ada50%.*Shared$/, /^1bob50%.*Shared$/]);
});

test('a rule shows its effect before it is saved, and the comments stay', async () => {
  const { page } = shared;
  const rules = () => readFileSync(join(cup(), 'competition.yaml'), 'utf8');
  const before = rules();
  await goTo(page, 'Rules');
  await button('Whole competition').click();
  await field('Submissions per day').fill('many');
  await expect(page.getByRole('alert')).toContainText('"Submissions per day" must be a number');
  await expect(field('Submissions per day')).toHaveAttribute('aria-invalid', 'true');
  await field('Submissions per day').fill('');
  await button('Track build').click();
  await field('Tests switched off').selectOption('reject');
  await field('No fix').selectOption('exclude');
  await expect(page.getByRole('table', { name: 'Ranks that move on build' }).locator('tbody tr')).toHaveText([
    /ada.*50%.*100%/,
    /bob.*1.*2.*50%/,
  ]);
  await expect(page.getByRole('cell', { name: /50%.*100%/ })).toBeInViewport({ ratio: 0.99 });
  await expectAccessible(page, 'rules');
  expect(rules()).toBe(before);
  await button('Save 2 changes').click();
  await expect.poll(rules).toContain('no-fix: exclude');
  expect(rules()).toContain('tests-disabled: reject');
  expect(rules().match(/#.*/g)).toEqual(before.match(/#.*/g));
});

test('a draft of the rules outlasts a reload and a change to the file, and a pattern shows what it matches', async () => {
  const { page } = shared;
  const file = join(cup(), 'competition.yaml');
  const pattern = page.getByRole('group', { name: 'pattern 1' });
  await field('Criteria, in order').selectOption('cost');
  await field('Criteria, in order').selectOption('tokens');
  await button('Move Tokens forward').click();
  await button('Add a pattern').click();
  await pattern.getByLabel('Name').fill('copies');
  await pattern.getByLabel('Regular expression').fill('greeting(');
  await expect(pattern.getByRole('alert')).toContainText('This is not a regular expression.');
  await pattern.getByLabel('Regular expression').fill('greeting\\.txt');
  await page.reload();
  appendFileSync(file, '# from an editor\n');
  await expect(page.getByText('competition.yaml has changed since you began.')).toBeVisible();
  await button('Show what it matches').click();
  await expect(page.getByRole('table', { name: 'Matches' })).toContainText('ada on one');
  await expect(button('Save 3 changes')).toBeInViewport();
  await expectAccessible(page, 'rules-pattern');
  await button('Remove this pattern').click();
  await expect(button('Save 1 change')).toBeEnabled();
  await expect(page.locator('.list-item')).toHaveText(['1. Tokens', '2. Cost']);
  await button('Discard').click();
});

test('a track is named, another is added and removed, and a model is allowed', async () => {
  const { page } = shared;
  const rules = () => parse(readFileSync(join(cup(), 'competition.yaml'), 'utf8'));
  const row = (name: string) => page.getByRole('group', { name });
  await button('Whole competition').click();
  await expect(row('track 1').getByRole('button', { name: 'Remove' })).toBeDisabled();
  await row('track 1').getByLabel('Name').fill('Porting');
  await button('Add a track').click();
  await page.keyboard.type('spare');
  await button('Add a model').click();
  await page.keyboard.type('small');
  await row('model 1')
    .getByLabel(/^Input price/)
    .fill('0.5');
  await expectAccessible(page, 'rules-lists');
  await button('Save 5 changes').click();
  await expect(button('Track spare')).toBeVisible();
  await expect(row('track 3').getByLabel('Id')).toHaveValue('spare');
  expect(rules()).toMatchObject({
    tracks: [{ id: 'build', name: 'Porting' }, { id: 'repair' }, { id: 'spare', scoring: 'build-success-rate' }],
    models: [{ name: 'small', input_usd_per_million: 0.5 }],
  });
  await row('track 3').getByRole('button', { name: 'Remove' }).click();
  await button('Save 1 change').click();
  await expect(button('Track spare')).toHaveCount(0);
});

test('the final is frozen, run and amended', async () => {
  const { page } = shared;
  await goTo(page, 'Phases');
  await button('Freeze…').click();
  await field('Your name').fill('Organizer');
  await button('Freeze').click();
  await confirmHostRunner(page);
  await button('Run the final').click();
  await runEnded(page, /^Judged 4/);
  writeFiles(cup(), { 'cases/zebra/source/notes.txt': 'forgotten\n' });
  await expect(page.getByText('Changed since the freeze, and not judged: The case zebra was changed.')).toBeVisible();
  await expectAccessible(page, 'phases-frozen');
  await button('Amend…').click();
  await field('Reason').fill('zebra lacked its notes');
  await expect(field('zebra (changed)')).toBeChecked();
  await expectAccessible(page, 'phases-amend');
  await button('Amend and run').click();
  await runEnded(page, /^Judged 2/);
});

test('a finding is upheld, and the rebuttal is held and closed', async () => {
  const { page } = shared;
  await goTo(page, 'Triage');
  await expect(page.getByRole('grid', { name: 'Inbox' }).getByRole('row').first()).toContainText('zebra');
  await page.keyboard.press('2');
  await decide('Uphold', 'It hides text.');
  // The amendment took in a version of the case that was never checked.
  await expect(page.getByRole('heading', { name: 'Unchecked in the final' })).toBeVisible();
  await button('Accept').click();
  await decide('Accept', 'Only its notes changed.');
  await expect(page.getByText('The inbox is clear')).toBeVisible();

  await goTo(page, 'Rebuttal');
  await button('Packet').click();
  await expect(page.getByRole('table', { name: 'Cases in the packet' })).toContainText(/yak.*Hidden/);
  await expectAccessible(page, 'rebuttal-release');
  const packet = await readZip(await downloaded(shared, () => decide('Release', 'To the teams.')));
  expect(packet.filter(({ name }) => name.startsWith('patches/yak/'))).toHaveLength(2);
  await button('Add tests').first().click();
  await page.getByRole('dialog').getByLabel('Team', { exact: true }).selectOption('bob');
  await chooseFile("Drop a team's zip", 'bob.zip', await zipOf({ 'yak/negative.in': '-3\n' }));
  await button('Add').click();
  await button('Check 1 test').click();
  await confirmHostRunner(page);
  await button('negative kills ada 1.diff').click();
  await page.keyboard.press('1');
  await decide('Accept', 'Negative numbers are in scope.');
  await button('Close').click();
  await decide('Seal and close', 'Time is up.');
  await goTo(page, 'Journal');
  await expect(page.getByRole('row', { name: 'To the teams.' })).toContainText(/Organizer.*Released/);
  await expect(page.getByRole('row', { name: 'Froze the final' })).toContainText('Organizer');
});

test('the ranking is final, and its bundle verifies', async () => {
  const { page } = shared;
  await goTo(page, 'Ranking');
  await expect(standings()).toHaveText([/ada.*100%/, /bob.*0%/]);
  await expect(page.getByText('Final', { exact: true })).toBeVisible();
  await expect(page.getByText('Edition 2: a hidden case lacked its notes.')).toBeVisible();
  await expectAccessible(page, 'ranking-amended');
  await button('Export…').click();
  await field('Format').selectOption('bundle');
  const bundle = join(shared.home, 'bundle.zip');
  writeFileSync(bundle, await downloaded(shared, () => button('Export').click()));
  await expect(page.getByRole('dialog')).toContainText('Verified:');
  await expect(page.getByRole('dialog')).toContainText(createHash('sha256').update(readFileSync(bundle)).digest('hex'));
  await expectAccessible(page, 'bundle-exported');
  await page.keyboard.press('Escape');
  await button('Verify…').click();
  await chooseFile('Drop a bundle', 'bundle.zip', readFileSync(bundle));
  await field('Published SHA-256').fill('0'.repeat(64));
  await expect(page.getByRole('alert')).toContainText('not the published one');
  await expectAccessible(page, 'bundle-verify');
  await field('Published SHA-256').fill(
    `${createHash('sha256').update(readFileSync(bundle)).digest('hex')}  bundle.zip`,
  );
  await expect(page.getByRole('dialog')).toContainText('Verified:');
  await page.keyboard.press('Escape');
  const verified = execFileSync(process.execPath, [join(CHECKOUT, 'dist/main/cli.js'), 'verify', bundle, '--json'], {
    encoding: 'utf8',
  });
  const repair = {
    rows: [
      { team: 'bob', score: 4 },
      { team: 'ada', score: 2 },
    ],
  };
  expect(JSON.parse(verified)).toMatchObject({
    ok: true,
    ranking: { set: 'hidden', edition: 2, provisional: false, tracks: [{}, repair] },
  });
  expect(verified).not.toMatch(/zebra|yak/);
});

test('a competitor makes a dry run on the exported kit', async () => {
  const { page, app, home } = shared;
  await goTo(page, 'Agents');
  await answerFolderDialog(app, home);
  await button('Export a kit…').click();
  await page.getByText('Wrote 2 cases').waitFor();
  await goTo(page, 'Start');
  await answerFolderDialog(app, join(home, 'kit'));
  await page.getByRole('button', { name: /^Open a competition/ }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Overview');
  await goTo(page, 'Dry run');
  await chooseFolder('Drop an agent or a patch', 'mine', { 'patches/one.diff': RIGHT, 'patches/tow.diff': RIGHT });
  await expect(page.getByText('Did you mean "two"?')).toBeVisible();
  await expectAccessible(page, 'dry-run-warning');
  await page.getByLabel('All of build').check();
  await expect(page.getByRole('main')).not.toContainText('zebra');
  await button('Try').click();
  await confirmHostRunner(page);
  // The kit carries the rule that leaves a case with no fix out of the score.
  await expect(page.getByText('These cases score 100% on build')).toBeVisible();
});
