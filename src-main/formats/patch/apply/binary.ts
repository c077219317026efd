import { createHash } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';
import { doesNotApply, unreadable, type PatchLedger } from '../parse/ledger.ts';
import type { PatchText } from '../parse/patch-text.ts';
import type { BinaryPatch } from '../types.ts';

// Git's binary patches: deflated bytes in base 85, each line led by a letter that gives its length.
const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const LENGTHS = DIGITS.slice(10, 62);
const BLOCK_HEADER = /^(literal|delta) (\d{1,15})$/;

function decodeLine(line: string): Buffer | null {
  const length = LENGTHS.indexOf(line.charAt(0)) + 1;
  const words = Math.ceil(length / 4);
  if (length === 0 || line.length !== 1 + 5 * words) return null;
  const bytes = Buffer.alloc(4 * words);
  for (let word = 0; word < words; word++) {
    let value = 0;
    for (const digit of line.slice(1 + 5 * word, 6 + 5 * word)) {
      value = DIGITS.includes(digit) ? value * 85 + DIGITS.indexOf(digit) : NaN;
    }
    if (!(value < 2 ** 32)) return null;
    bytes.writeUInt32BE(value, 4 * word);
  }
  return bytes.subarray(0, length);
}

function encodeLine(bytes: Buffer): string {
  const padded = Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));
  let line = LENGTHS.charAt(bytes.length - 1);
  for (let at = 0; at < padded.length; at += 4) {
    const word = padded.readUInt32BE(at);
    for (let unit = 85 ** 4; unit >= 1; unit /= 85) line += DIGITS.charAt(Math.floor(word / unit) % 85);
  }
  return line;
}

function readBlock(text: PatchText, header: number): { packed: Buffer; end: number } {
  const chunks: Buffer[] = [];
  let end = header + 1;
  for (let chunk; (chunk = decodeLine(text.line(end))) !== null; end++) chunks.push(chunk);
  return { packed: Buffer.concat(chunks), end };
}

function inflate(packed: Buffer, bytes: number): Buffer | null {
  try {
    const data = inflateSync(packed, { maxOutputLength: bytes + 1 });
    return data.length === bytes ? data : null;
  } catch {
    return null;
  }
}

/** `start` is the line after "GIT binary patch". */
export function parseBinary(
  text: PatchText,
  start: number,
  ledger: PatchLedger,
): Pick<BinaryPatch, 'method' | 'data'> & { end: number } {
  const header = BLOCK_HEADER.exec(text.line(start));
  const bytes = Number(header?.[2] ?? 0);
  ledger.spend('contentBytes', bytes);
  const { packed, end } = readBlock(text, start);
  const data = header === null ? null : inflate(packed, bytes);
  if (data === null)
    throw unreadable(start, 'the binary data is damaged. Make the patch again with "git diff --binary".');
  const hasReverse = BLOCK_HEADER.test(text.line(end + 1));
  return {
    method: header?.[1] === 'delta' ? 'delta' : 'literal',
    data,
    end: hasReverse ? readBlock(text, end + 1).end : end,
  };
}

export function renderLiteral(content: Buffer): string {
  const packed = deflateSync(content);
  const lines = [`literal ${content.length}`];
  for (let at = 0; at < packed.length; at += LENGTHS.length)
    lines.push(encodeLine(packed.subarray(at, at + LENGTHS.length)));
  return `${lines.join('\n')}\n\n`;
}

/** Git's name for the content; all zeros for a file that is not there. */
export function objectId(content: Buffer | null, digits: number = 40): string {
  if (content === null) return '0'.repeat(digits);
  const hash = createHash(digits > 40 ? 'sha256' : 'sha1');
  return hash.update(`blob ${content.length}\0`).update(content).digest('hex').slice(0, digits);
}

/** Two sizes, then instructions that either copy a range of the base or insert the bytes that follow. */
function applyDelta(base: Buffer, delta: Buffer, ledger: PatchLedger): Buffer | null {
  let at = 0;
  const next = (): number => delta[at++] ?? 0;
  const size = (): number => {
    let value = 0;
    for (let unit = 1, byte = 0x80; byte >= 0x80 && unit < 2 ** 49; unit *= 128)
      value += ((byte = next()) & 0x7f) * unit;
    return value;
  };
  const sparse = (present: number): number =>
    [0, 1, 2, 3].reduce((value, byte) => (present & (1 << byte) ? value + next() * 256 ** byte : value), 0);

  if (size() !== base.length) return null;
  const bytes = size();
  ledger.spend('contentBytes', bytes);
  const result = Buffer.alloc(bytes);
  let written = 0;
  while (at < delta.length) {
    ledger.spend('comparisons', 20);
    const code = next();
    const copies = code >= 0x80;
    const start = copies ? sparse(code & 0x0f) : at;
    const length = copies ? sparse((code >> 4) & 0x07) || 0x10000 : code;
    const piece = (copies ? base : delta).subarray(start, start + length);
    if (length === 0 || piece.copy(result, written) !== length) return null;
    written += length;
    if (!copies) at += length;
  }
  return written === bytes ? result : null;
}

export function applyBinary(path: string, before: Buffer | null, patch: BinaryPatch, ledger: PatchLedger): Buffer {
  const { method, data, oldId, newId } = patch;
  if (objectId(before, oldId.length) !== oldId) {
    const applied = objectId(before, newId.length) === newId;
    const cause = applied ? 'is reversed or already applied' : 'was made for other content';
    throw doesNotApply(`The binary patch for ${path} ${cause}.`);
  }
  const after = method === 'literal' ? data : applyDelta(before ?? Buffer.alloc(0), data, ledger);
  if (after === null || !(/^0+$/.test(newId) || objectId(after, newId.length) === newId)) {
    throw doesNotApply(`The binary patch for ${path} is damaged: it does not give the content that it names.`);
  }
  return after;
}
