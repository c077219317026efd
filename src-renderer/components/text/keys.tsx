import type { ReactNode } from 'react';
import { IS_MAC } from '../../app/commands/shortcuts.ts';

const KEY_NAMES = new Map([
  ['Mod', IS_MAC ? '⌘' : 'Ctrl'],
  ['Alt', IS_MAC ? '⌥' : 'Alt'],
  ['ArrowLeft', '←'],
  ['ArrowRight', '→'],
  ['ArrowUp', '↑'],
  ['ArrowDown', '↓'],
  ['Escape', 'Esc'],
]);

/** One of a command's `keys`, as the keyboard shows it. */
export function Keys({ keys }: { keys: string }): ReactNode {
  return (
    <span className="keys">
      {keys.split(/[ +]/).map((key, index) => (
        <kbd key={index}>{KEY_NAMES.get(key) ?? (key.length === 1 ? key.toUpperCase() : key)}</kbd>
      ))}
    </span>
  );
}
