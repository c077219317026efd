export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The script, with these arguments before those that it is called with. */
export function withArguments(script: string, args: readonly string[]): string {
  return `set -- ${args.map(shellWord).join(' ')} "$@"\n${script}`;
}
