import { shellQuote } from '../../lib/index.ts';

/** The script, with these arguments before those that it is called with. */
export function withArguments(script: string, args: readonly string[]): string {
  return `set -- ${args.map(shellQuote).join(' ')} "$@"\n${script}`;
}
