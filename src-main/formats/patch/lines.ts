// Content is held as Latin-1 strings, one character for each byte, so that no encoding is ever assumed or lost.

/** Each line keeps its line end; the last may have none. */
export function splitLines(content: Buffer): string[] {
  const text = content.toString('latin1');
  const lines: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}

export function countLines(content: Buffer): number {
  let count = 0;
  for (let start = 0; start < content.length; count++) start = content.indexOf(0x0a, start) + 1 || content.length;
  return count;
}

export function withoutLineEnd(line: string): string {
  let end = line.endsWith('\n') ? line.length - 1 : line.length;
  while (line[end - 1] === '\r') end--;
  return line.slice(0, end);
}

export function readable(raw: string): string {
  return /[\x80-\xff]/.test(raw) ? Buffer.from(raw, 'latin1').toString('utf8') : raw;
}

/** A short quotation for a message. */
export function excerpt(raw: string): string {
  const text = readable(withoutLineEnd(raw).slice(0, 400));
  return JSON.stringify(text.length > 100 ? `${text.slice(0, 100)}...` : text);
}

/** Gives equal lines equal numbers, so that comparing two costs the same however long they are. */
export function lineNumbering(): (line: string) => number {
  const ids = new Map<string, number>();
  return (line) => {
    const id = ids.get(line) ?? ids.size;
    ids.set(line, id);
    return id;
  };
}
