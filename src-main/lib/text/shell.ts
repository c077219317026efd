/** Any text as one word of a POSIX shell. */
export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Like `shellQuote`, but a word that needs no quotes gets none. */
export function shellWord(text: string): string {
  return /^[\w./+,=:@-]+$/.test(text) ? text : shellQuote(text);
}
