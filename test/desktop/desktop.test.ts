import { expect, test } from 'vitest';
import { parseArguments } from '../../src-main/desktop/arguments.ts';
import { menuTemplate } from '../../src-main/desktop/menu.ts';

test.each([
  [['electron', '--inspect=0', '.', 'cup', '--run'], false, { folder: 'cup', run: true }],
  [['electron', '.', '--no-sandbox'], false, { folder: undefined, run: false }],
  [['Patchcourt.exe', 'C:\\My Cup'], true, { folder: 'C:\\My Cup', run: false }],
])('finds the folder in %j', (argv, isPackaged, expected) => {
  expect(parseArguments(argv, isPackaged)).toEqual(expected);
});

test('the menu shows only shortcuts that cannot swallow typing, and has the app menu only on macOS', () => {
  const commands = [['g r'], ['Shift+r'], ['Mod+[']].map((keys) => ({
    id: keys[0],
    title: 'Go',
    menu: 'Go' as const,
    keys,
    enabled: true,
  }));
  const [mac, windows] = ['darwin', 'win32'].map((platform) => menuTemplate(commands, () => {}, platform));
  expect(mac.find(({ label }) => label === '&Go').submenu.map((item) => item.accelerator)).toEqual([
    undefined,
    undefined,
    'CmdOrCtrl+[',
  ]);
  expect([mac[0].role, windows[0].label]).toEqual(['appMenu', '&File']);
});
