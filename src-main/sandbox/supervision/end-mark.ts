import { randomBytes } from 'node:crypto';
import type { Frame } from './container.ts';

// Never part of UTF-8, so that text is never held back.
const FIRST_BYTE = 0xfe;
const NOTHING = Buffer.alloc(0);

/** Random bytes that end a script's output on each stream. */
export class EndMark {
  private readonly text = randomBytes(12).toString('hex');
  private readonly bytes = Buffer.from([FIRST_BYTE, ...Buffer.from(this.text)]);
  private readonly held = { stdout: NOTHING, stderr: NOTHING };
  private readonly seen = new Set<string>();
  /** For printf. */
  readonly format = `\\${FIRST_BYTE.toString(8)}${this.text}`;

  get isOnBothStreams(): boolean {
    return this.seen.size === 2;
  }

  /** What of the chunk comes before the mark, less an end that may turn out to be its start, and what comes after it. */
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

  /** What was held back of streams that ended with no mark. */
  rest(): Frame[] {
    return (['stdout', 'stderr'] as const).map((stream) => ({ stream, data: this.held[stream] }));
  }
}
