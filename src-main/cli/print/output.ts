export const EXIT = { done: 0, answerIsNo: 1, couldNotStart: 2 } as const;

/** Competitors choose names and messages, so control characters must not reach the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function print(text: string = ''): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Progress and trouble go to the standard error, which leaves the standard output to the answer. */
export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printTable(header: readonly string[], rows: readonly (readonly string[])[]): void {
  const lines = [header, ...rows].map((row) => row.map((cell) => cell.replace(/\s/g, ' ')));
  const widths = header.map((_, column) => lines.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  for (const row of lines)
    print(
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
}

export function answerNo(): void {
  process.exitCode = EXIT.answerIsNo;
}
