/** Puts `text` in the place of the characters from `from` up to `to`. Offsets and text count each line end as one LF. */
export interface Splice {
  from: number;
  to: number;
  text: string;
}

export const insertion = (at: number, text: string): Splice => ({ from: at, to: at, text });
export const deletion = (from: number, to: number): Splice => ({ from, to, text: '' });

export function withLineFeeds(saved: string): string {
  return saved.replace(/\r\n?/g, '\n');
}

/** Makes the splices in a text as it was saved. Its line ends stay, and new lines end as its first line does. */
export function applySplices(saved: string, splices: readonly Splice[]): string {
  // Beside other line ends, a lone CR is data, as in the progress bar of a test's expected output.
  const lineEnd = /\r?\n/.exec(saved)?.[0] ?? (saved.includes('\r') ? '\r' : '\n');
  const characters = saved.match(/\r\n|[^]/g) ?? [];
  let [result, done] = ['', 0];
  for (const { from, to, text } of splices.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    result += characters.slice(done, from).join('') + text.replaceAll('\n', lineEnd);
    done = Math.max(done, to);
  }
  return result + characters.slice(done).join('');
}

export function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

export function columnOf(text: string, at: number): number {
  return at - lineStart(text, at);
}

export function startsLine(text: string, at: number): boolean {
  return text.slice(lineStart(text, at), at).trim() === '';
}

/** Where the comment lines begin that stand directly above the line of `at`. */
export function commentsAbove(text: string, at: number): number {
  let start = lineStart(text, at);
  while (start > 0 && /^\s*#/.test(text.slice(lineStart(text, start - 1), start))) start = lineStart(text, start - 1);
  return start;
}

/** Takes out the whole lines that `from` and `to` touch. A file that had no final line end gets none. */
export function lineDeletion(text: string, from: number, to: number): Splice {
  const [start, end] = [lineStart(text, from), lineEnd(text, to)];
  return end < text.length ? deletion(start, end + 1) : deletion(Math.max(0, start - 1), end);
}
