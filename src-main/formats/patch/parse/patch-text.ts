import { toUtf8 } from '../../../lib/index.ts';
import { inMib, PATCH_LIMITS } from '../limits.ts';
import { countLines, splitLines, withoutLineEnd } from '../lines.ts';
import { Refusal, type PatchLedger } from './ledger.ts';

/** A patch's lines. Past the end, `raw` and `line` give the empty string. */
export class PatchText {
  private readonly lines: string[];

  constructor(bytes: Buffer) {
    this.lines = splitLines(bytes);
  }

  get length(): number {
    return this.lines.length;
  }

  /** With its line end. */
  raw(index: number): string {
    return this.lines[index] ?? '';
  }

  /** Without its line end. */
  line(index: number): string {
    return withoutLineEnd(this.raw(index));
  }
}

/** Null when there is nothing but white space. */
export function decodePatch(submitted: Buffer, ledger: PatchLedger): PatchText | null {
  if (submitted.length > PATCH_LIMITS.bytes) {
    throw new Refusal('unreadable-patch', `The patch is larger than the limit of ${inMib(PATCH_LIMITS.bytes)}.`);
  }
  const decoded = toUtf8(submitted);
  let { bytes } = decoded;
  if (!/[^ \t-\r]/.test(bytes.toString('latin1'))) return null;

  if (decoded.mark === 'utf-8') ledger.mend('The patch starts with a byte-order mark', 'it was dropped');
  else if (decoded.mark !== null) ledger.mend('The patch is in UTF-16', 'it was read as UTF-8');
  if (!bytes.includes('\n') && bytes.includes('\r')) {
    ledger.mend('The patch has CR line ends', 'they were read as LF');
    bytes = Buffer.from(bytes.map((byte) => (byte === 0x0d ? 0x0a : byte)));
  }
  if (countLines(bytes) > PATCH_LIMITS.lines) {
    throw new Refusal('unreadable-patch', `The patch has more than the limit of ${PATCH_LIMITS.lines} lines.`);
  }
  return new PatchText(bytes);
}
