import type { MenuItemConstructorOptions as Item } from 'electron';
import type { Chrome, MenuName } from '../api/index.ts';

const SEPARATOR: Item = { type: 'separator' };

/** A plain letter in the menu would swallow typing, so only chords with a modifier are shown there. */
function acceleratorOf(keys: string[]): string | undefined {
  return keys
    .find((chord) => /^(Mod|Alt)\+/.test(chord))
    ?.replace('Mod', 'CmdOrCtrl')
    .replace('Arrow', '');
}

/** The page's commands, among the items that the system provides. */
export function menuTemplate(commands: Chrome['menu'], choose: (id: string) => void, platform: string): Item[] {
  const isMac = platform === 'darwin';
  const items = (name: MenuName): Item[] =>
    commands
      .filter(({ menu }) => menu === name)
      .map(({ id, title, keys, enabled }) => ({
        id,
        label: title.replaceAll('&', '&&'),
        enabled,
        accelerator: acceleratorOf(keys),
        // The page handles the keys itself, as it must in a browser.
        registerAccelerator: false,
        click: () => choose(id),
      }));
  const zoom: Item[] = [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }];
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    { label: '&File', submenu: [...items('File'), SEPARATOR, { role: isMac ? 'close' : 'quit' }] },
    { role: 'editMenu' },
    { label: '&View', submenu: [...items('View'), SEPARATOR, ...zoom, SEPARATOR, { role: 'togglefullscreen' }] },
    { label: '&Go', submenu: items('Go') },
    { label: '&Run', submenu: items('Run') },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    { role: 'help', submenu: [...items('Help'), ...(isMac ? [] : [{ role: 'about' } as const])] },
  ];
}
