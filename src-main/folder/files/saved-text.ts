import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { decodeText, InputError, toUtf8 } from '../../lib/index.ts';
import { describeSize } from '../problems.ts';

// Tab, line ends, form feed and escape occur in text; no other control character does.
// eslint-disable-next-line no-control-regex
const CONTROL = /[\x00-\x08\x0e-\x1a\x1c-\x1f]/;

export function checkLimited(path: string, maxBytes: number): void {
  const stats = statSync(path);
  if (!stats.isFile()) throw new InputError('This is not a plain file.', 'Put a file here.', { file: path });
  if (stats.size > maxBytes) {
    const cause = `This file has ${describeSize(stats.size)}, and the limit is ${describeSize(maxBytes)}.`;
    throw new InputError(cause, 'Make it smaller or split it.', { file: path });
  }
}

/** Refuses a file that is too large before reading any of it. */
export function readLimited(path: string, maxBytes: number): Buffer {
  checkLimited(path, maxBytes);
  return readFileSync(path);
}

/** The text of a YAML or JSON file. Any other encoding is refused, since nothing in the file names it. */
export function readText(path: string, maxBytes: number): string {
  const saved = readLimited(path, maxBytes);
  const text = decodeText(saved).replace(/\r\n?/g, '\n');
  if (isUtf8(toUtf8(saved).bytes) && !text.includes('\0')) return text;
  const line = text.split('\n').findIndex((row) => row.includes('\ufffd') || row.includes('\0')) + 1;
  const cause = 'This is neither UTF-8 nor UTF-16 text with a byte-order mark.';
  throw new InputError(cause, 'Save the file as UTF-8.', { file: path, line });
}

/**
 * Undoes what an editor adds on saving: a byte-order mark, UTF-16, and CRLF on every line. Binary data comes
 * back as it is, and so do mixed line ends, which no editor makes unasked.
 */
export function plainText(saved: Buffer): Buffer {
  const { bytes, mark } = toUtf8(saved);
  const text = bytes.toString('latin1');
  if (CONTROL.test(text)) return saved;
  // A binary test may begin with the two bytes of a UTF-16 mark. It keeps its bytes unless it decodes to lines or ASCII.
  const isDoubtful =
    bytes.includes('\ufffd') || (!text.includes('\n') && /[\x80-\xff]/.test(text) && !/[ -~]/.test(text));
  if (mark?.startsWith('utf-16') && isDoubtful) return saved;
  if (!text.includes('\r\n') || /(?<!\r)\n/.test(text)) return bytes;
  return Buffer.from(text.replaceAll('\r\n', '\n'), 'latin1');
}

/** A shell reads a CR as part of a word, so a script loses all of its CRLFs. */
export function plainScript(saved: Buffer): Buffer {
  const { bytes } = toUtf8(saved);
  return bytes.includes(0) ? saved : Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}
