import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The text of a file: UTF-8, unless a byte-order mark says UTF-16. Bytes that cannot be read become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** The encoding that the byte-order mark names. Null when there is no mark. */
export function markedEncoding(bytes: Uint8Array): ReturnType<typeof getBOMEncoding> {
  return getBOMEncoding(bytes);
}

/**
 * For content that must stay bytes, such as a diff of a Latin-1 source. Takes a byte-order mark off, and turns marked
 * UTF-16 into UTF-8. `mark` is null when the bytes come back unchanged.
 */
export function toUtf8(bytes: Buffer): { bytes: Buffer; mark: ReturnType<typeof markedEncoding> } {
  const mark = markedEncoding(bytes);
  if (mark === 'utf-8') return { bytes: bytes.subarray(3), mark };
  // UTF-16 comes in pairs of bytes, so an odd length would lose data.
  if (mark === null || bytes.length % 2 !== 0) return { bytes, mark: null };
  return { bytes: Buffer.from(decodeText(bytes)), mark };
}

export function plural(count: number, noun: string, nouns: string = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}
