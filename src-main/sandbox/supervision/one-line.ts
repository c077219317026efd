/** A shell that evaluates the words below must have run this. */
export const DEFINE_NEWLINE = `patchcourt_newline='\n'`;

/** Any text as one word of a shell's line. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`).replaceAll('\n', () => `'"$patchcourt_newline"'`)}'`;
}

export function exportsOf(env: Record<string, string>): string {
  return Object.entries(env)
    .map((entry) => `export ${quote(entry.join('='))}; `)
    .join('');
}
