import { enabledCommands } from './commands.ts';

export const IS_MAC = navigator.userAgent.includes('Mac');

const SEQUENCE_MILLISECONDS = 3000;
const MODIFIER_KEYS = new Set(['Shift', 'Control', 'Alt', 'Meta']);

function chordOf(event: KeyboardEvent): string {
  // A symbol or digit may need Shift or AltGr on some keyboards, so those modifiers are not part of its name.
  const isSymbol = event.key.length === 1 && event.key.toLowerCase() === event.key.toUpperCase();
  const altGraph = event.getModifierState('AltGraph');
  return [
    (IS_MAC ? event.metaKey : event.ctrlKey && !altGraph) && 'Mod',
    (IS_MAC ? event.ctrlKey : event.metaKey) && 'Other',
    event.altKey && !altGraph && 'Alt',
    event.shiftKey && !isSymbol && 'Shift',
    event.key.length === 1 ? event.key.toLowerCase() : event.key,
  ]
    .filter(Boolean)
    .join('+');
}

function belongsToControl(target: Element, chord: string): boolean {
  if (target.closest('[role=dialog], [role=alertdialog], [role=menu]')) return true;
  if (chord.startsWith('Mod+')) return false;
  if (target.closest('input:not([type=checkbox], [type=radio]), textarea, select')) return true;
  return (chord === 'Enter' || chord === ' ') && target.closest('a, button, input, summary') !== null;
}

export function listenForShortcuts(): void {
  let previous = { chord: '', at: 0 };
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.isComposing || MODIFIER_KEYS.has(event.key)) return;
    const chord = chordOf(event);
    if (event.target instanceof Element && belongsToControl(event.target, chord)) return;
    const sequence = event.timeStamp - previous.at < SEQUENCE_MILLISECONDS ? `${previous.chord} ${chord}` : chord;
    const commands = enabledCommands();
    const command =
      commands.findLast(({ keys }) => keys?.includes(sequence)) ??
      commands.findLast(({ keys }) => keys?.includes(chord));
    previous = { chord: command ? '' : chord, at: event.timeStamp };
    if (!command) return;
    event.preventDefault();
    command.run();
  });
}
