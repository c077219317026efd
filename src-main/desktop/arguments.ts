/** `argv` holds the program, then the app's own folder unless it is packaged, and Chromium's switches anywhere. */
export function parseArguments(argv: string[], isPackaged: boolean): { folder: string | undefined; run: boolean } {
  const [folder] = argv.filter((argument) => !argument.startsWith('-')).slice(isPackaged ? 1 : 2);
  return { folder, run: argv.includes('--run') };
}
