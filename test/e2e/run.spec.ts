import { expect, test } from '@playwright/test';
import { createTwoFilesPatch } from 'diff';
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { stringify } from 'yaml';
import { fixDouble, tinyCompetition } from './support/competition.ts';
import {
  confirmHostRunner,
  downloaded,
  expectAccessible,
  judgeOnHost,
  runEnded,
  sharedConsole,
} from './support/console.ts';

// While this file exists, ada's build waits, so that it can be watched for as long as the test needs.
const HOLD = join(tmpdir(), `patchcourt-hold-${crypto.randomUUID()}`);
const HTML = '<img src=x onerror=alert(1)>';
const numbered = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('');
const edit = (path: string, before: string, after: string) =>
  createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after);

const SUM = numbered(60, (n) => `static int step_${n}(int total) { return total + ${n}; }`);
const BUILD = `seq -f 'cc -Werror -c unit%g.c' 300\necho '${HTML}'\nprintf 'sum.c:30:9: \\033[31merror:\\033[0m no SSE here\\n'\nexit 2\n`;
const FIXED = `echo waiting\nwhile [ -e '${HOLD}' ]; do sleep 0.1; done\necho linked\n`;
const [OLD_TABLE, NEW_TABLE] = ['old', 'new'].map((word) => numbered(50_000, (n) => `${word} row ${n}`));
const signed = (sign: string, text: string) => text.replace(/^(?=.)/gm, sign);
const FAILURE_LOG = gzipSync(`${numbered(2_000_000, (n) => `unit ${n}`)}make: *** [all] Error 2\n`, { level: 1 });

const shared = sharedConsole('the run screen', {
  ...tinyCompetition(),
  'cases/port/case.yaml': stringify({ track: 'build', build: 'sh make.sh' }),
  'cases/port/source/make.sh': BUILD,
  'cases/port/source/sum.c': SUM,
  'cases/port/source/table.txt': OLD_TABLE,
  'cases/port/failure.log.gz': FAILURE_LOG,
  'cases/port/reference.diff': edit('make.sh', BUILD, 'echo linked\n'),
  'entries/ada/patches/port/1.diff': edit('make.sh', BUILD, FIXED),
  'entries/bob/patches/port/1.diff':
    edit(`${HTML}.txt`, '', 'text\n').replace(/^--- .*/m, '--- /dev/null') +
    edit('make.sh', BUILD, BUILD.replace('no SSE', 'no NEON')) +
    edit('sum.c', SUM, SUM.replace('total + 30; }', 'total - 30; } /* \u202e */')),
  'entries/cy/patches/port/1.diff':
    edit('make.sh', BUILD, `# ${'x y '.repeat(15_000)}\n`) +
    `--- a/table.txt\n+++ b/table.txt\n@@ -1,50000 +1,50000 @@\n${signed('-', OLD_TABLE)}${signed('+', NEW_TABLE)}`,
  'entries/bob/patches/double/2.diff': fixDouble('echo $((2 * n))'),
});

const open = (route: string) => shared.page.evaluate((hash) => void (location.hash = hash), `#/${route}`);
const region = (name: string) => shared.page.getByRole('region', { name, exact: true });
const button = (name: string | RegExp) => shared.page.getByRole('button', { name });

test.afterAll(() => rmSync(HOLD, { force: true }));

test('a failed build opens on its stage and its first error; the log is searched and compared', async () => {
  const { page } = shared;
  await judgeOnHost(page);
  await open('run?team=bob&case=port');
  await expect(button(/Run build/)).toHaveAttribute('aria-current', 'true');
  await expect(button(/First error/)).toContainText('sum.c:30:9: error: no NEON here');
  await expect(region('Log').locator('[data-mark=error] .ansi-red')).toHaveText('error:');
  await expect(region('Log')).toContainText(HTML);
  await expectAccessible(page, 'run-log');

  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type('unit12');
  await expect(page.getByText('1 of 11')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(region('Log').locator('[data-mark=hit]')).toContainText('unit120.c');
  await page.keyboard.press('Escape');
  await page.keyboard.press('e');
  await expect(region('Log').locator('[data-mark=error]')).toBeInViewport();

  await button('Compare').click();
  await expect(page.locator('.diff del')).toHaveText('SSE');
  await expect(page.locator('.diff ins')).toHaveText('NEON');
  await expectAccessible(page, 'run-log-compared');
});

test('a patch shows hidden Unicode and findings, keeps HTML as text, and expands from the source', async () => {
  const { page } = shared;
  await page.keyboard.press('ControlOrMeta+1');
  const diff = region('Changes in 1.diff');
  await expect(diff).toContainText(`${HTML}.txt`);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
  await page.getByRole('button', { name: 'Show', exact: true }).click();
  await expect(diff.locator('.d2h-ins .hidden-character')).toHaveText('U+202E');
  await expect(diff.locator('.diff-pin').last()).toContainText('unicode');
  await expect(diff.locator('.hljs-keyword').first()).toBeAttached();
  await expectAccessible(page, 'run-patch');

  await expect(diff).not.toContainText('step_10(');
  await button('Show the previous lines').click();
  await expect(diff).toContainText('step_10(');
  await page.keyboard.press('v');
  await expect(button('Unified')).toHaveAttribute('aria-pressed', 'true');
  await expect(diff.locator('.d2h-code-side-line')).toHaveCount(0);
  await page.getByLabel('Compare with').selectOption({ label: 'Against ada: 1.diff' });
  await expect(diff.locator('.d2h-del').filter({ hasText: 'echo waiting' })).toBeVisible();
  await expectAccessible(page, 'run-patch-unified');
  await button('Split').click();
});

test('of a line of 60,000 characters and 100,000 changed lines, only what is in view is drawn', async () => {
  const { page } = shared;
  await page.keyboard.press('j');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('cy on port');
  await page.getByRole('tab', { name: 'Patch' }).click();
  const diff = region('Changes in 1.diff');
  await expect(diff).toContainText('x y x y');
  await button('2 files').click();
  await page.getByRole('group', { name: 'Changed files' }).getByText('table.txt').click();
  await expect(diff.getByRole('row').filter({ hasText: /old row 1\s.*new row 1\s/s })).toBeInViewport();
  await expect(async () => {
    await diff.evaluate((element) => element.scrollTo(0, element.scrollHeight));
    expect(await diff.textContent()).toContain('new row 50000');
  }).toPass();
  expect(await diff.getByRole('row').count()).toBeLessThan(400);
});

test('a failed test shows its input, and its expected and actual output as a diff', async () => {
  const { page } = shared;
  await open('run?team=bob&case=double');
  await expect(page.getByRole('group', { name: 'Input' })).toHaveText('5');
  await expect(region('Expected and actual output').locator('del, ins')).toHaveText(['10', '25']);
  await expectAccessible(page, 'run-tests');
  await page.keyboard.press('p');
  await expect(page.getByRole('tab', { name: 'Tests' })).toContainText('2/2');
  await page.getByRole('tab', { name: 'Resources' }).click();
  await expect(page.getByRole('row', { name: /Patch size/ })).toHaveText('Patch size2Lines added plus removed');
  await expectAccessible(page, 'run-resources');
});

test('a rerun is followed live, and counts only once it is applied', async () => {
  const { page } = shared;
  writeFileSync(HOLD, '');
  await open('run?team=ada&case=port');
  await expect(button('Rerun')).toBeVisible();
  await page.keyboard.press('Shift+R');
  await confirmHostRunner(page);
  await expect(region('Live log')).toContainText('waiting');
  await expectAccessible(page, 'run-live');
  rmSync(HOLD);
  await runEnded(page, 'Reran 1 result.');
  await expect(button(/Attempt 1.*counts/)).toHaveAttribute('aria-current', 'true');
  await expectAccessible(page, 'run-staged');
  await page.getByRole('button', { name: 'Review', exact: true }).click();
  await expect(page.getByRole('table', { name: 'Old against new verdicts' })).toContainText('ada');
  await page.getByLabel('Reason').fill('It is steady.');
  await page.getByLabel('Your name').fill('Grace');
  await page.keyboard.press('Enter');
  await expect(button(/Attempt 2/)).toHaveAttribute('aria-current', 'true');
  await button(/Attempt 1/).click();
  await expect(page.getByText('This attempt does not count')).toBeVisible();
});

test('every line of a gzipped log taller than any element can be reached', async () => {
  const { page } = shared;
  await open('cases?case=port&tab=log');
  await expect(region('Log').locator('[data-mark=error]')).toHaveText('2000001make: *** [all] Error 2');
  await region('Log').press('Home');
  await expect(region('Log').locator('.code-row').first()).toHaveText('1unit 1');
  await region('Log').press('ArrowDown');
  await expect(region('Log').locator('.code-row').first()).toHaveText('3unit 3');
  await page.getByLabel('Search the log').fill('unit 1234567');
  await expect(region('Log').locator('[data-mark=hit]')).toHaveText('1234567unit 1234567');
  await expectAccessible(page, 'case-log');
  const saved = await downloaded(shared, () => page.getByRole('link', { name: 'Save' }).click());
  expect(saved.equals(FAILURE_LOG)).toBe(true);
});
