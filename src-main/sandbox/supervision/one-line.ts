import { shellQuote } from '../../lib/index.ts';
import newline from './scripts/newline.sh?raw';

/** A shell must run this before it evaluates what `quote` wrote. */
export const DEFINE_NEWLINE = newline;

/** Quotes any text as one shell word that has no line break. */
export function quote(text: string): string {
  return shellQuote(text).replaceAll('\n', () => `'"$patchcourt_newline"'`);
}

export function exportsOf(env: Record<string, string>): string {
  return Object.entries(env)
    .map((entry) => `export ${quote(entry.join('='))}; `)
    .join('');
}
