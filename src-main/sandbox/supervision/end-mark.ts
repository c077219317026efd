import { randomBytes } from 'node:crypto';
import type { Frame } from './container.ts';

// This byte never occurs in UTF-8, so text never looks like the start of a mark and is never delayed.
const FIRST_BYTE = 0xfe;
const NOTHING = Buffer.alloc(0);

/** Random bytes that end a script's output on each stream. */
export class EndMark {
  private readonly text = randomBytes(12).toString('hex');
  private readonly bytes = Buffer.from([FIRST_BYTE, ...Buffer.from(this.text)]);
  private readonly held = { stdout: NOTHING, stderr: NOTHING };
  private readonly seen = new Set<string>();
  /** The mark as a format for the shell's printf. */
  readonly format = `\\${FIRST_BYTE.toString(8)}${this.text}`;

  get isOnBothStreams(): boolean {
    return this.seen.size === 2;
  }

  /**
   * Splits a chunk at the mark. If the chunk ends in what may be the start of the mark, that end is held until the next
   * chunk.
   */
  split(stream: 'stdout' | 'stderr', chunk: Buffer): { before: Buffer; after: Buffer } {
    if (this.seen.has(stream)) return { before: NOTHING, after: chunk };
    const data = this.held[stream].length === 0 ? chunk : Buffer.concat([this.held[stream], chunk]);
    const at = data.indexOf(this.bytes);
    if (at >= 0) {
      this.seen.add(stream);
      this.held[stream] = NOTHING;
      return { before: data.subarray(0, at), after: data.subarray(at + this.bytes.length) };
    }
    const last = data.lastIndexOf(FIRST_BYTE);
    const mayStart = last >= 0 && this.bytes.subarray(0, data.length - last).equals(data.subarray(last));
    const cut = mayStart ? last : data.length;
    this.held[stream] = Buffer.from(data.subarray(cut));
    return { before: data.subarray(0, cut), after: NOTHING };
  }

  /** The bytes that are still held, for streams that ended with no mark. */
  rest(): Frame[] {
    return (['stdout', 'stderr'] as const).map((stream) => ({ stream, data: this.held[stream] }));
  }
}
