function shellWord(word: string): string {
  if (/^[\w@+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The command that prints a log, ready to paste. */
export function logCommand(folder: string, flags: { team?: string; case: string; stage?: string }): string {
  const options = Object.entries(flags).flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, value]));
  return ['patchcourt', 'log', folder, ...options].map(shellWord).join(' ');
}
