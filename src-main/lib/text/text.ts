export type TextEncoding = 'utf-8' | 'utf-8-bom' | 'utf-16le' | 'utf-16be';

function detectEncoding(bytes: Buffer): TextEncoding {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return 'utf-8-bom';
  if (bytes.length % 2 === 0 && bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes.length % 2 === 0 && bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return 'utf-8';
}

/** Takes a byte-order mark off and turns marked UTF-16 into UTF-8. Any other bytes stay as they are. */
export function toUtf8(bytes: Buffer): { bytes: Buffer; encoding: TextEncoding } {
  const encoding = detectEncoding(bytes);
  if (encoding === 'utf-8') return { bytes, encoding };
  if (encoding === 'utf-8-bom') return { bytes: bytes.subarray(3), encoding };
  const units = Buffer.from(bytes.subarray(2));
  return { bytes: Buffer.from((encoding === 'utf-16be' ? units.swap16() : units).toString('utf16le')), encoding };
}

/** The text of a file that a person saved. */
export function decodeText(bytes: Buffer): string {
  return toUtf8(bytes).bytes.toString('utf8');
}

export function plural(count: number, noun: string, nouns: string = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}
