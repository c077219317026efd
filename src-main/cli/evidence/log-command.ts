import { shellWord } from '../../lib/index.ts';

function quoteForThisSystem(word: string): string {
  const quoted = shellWord(word);
  return process.platform === 'win32' && quoted !== word ? `"${word}"` : quoted;
}

/** The command that prints a log, ready to paste. */
export function logCommand(folder: string, flags: { team?: string; case: string; stage?: string }): string {
  const options = Object.entries(flags).flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, value]));
  return ['patchcourt', 'log', folder, ...options].map(quoteForThisSystem).join(' ');
}
