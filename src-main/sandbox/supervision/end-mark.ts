import { randomBytes } from 'node:crypto';

// Never part of UTF-8, so that text is never held back.
const FIRST_BYTE = 0xfe;

/** Bytes that end a script's output on each stream. They decide nothing but when the script's shell may exit. */
export class EndMark {
  private readonly text = randomBytes(12).toString('hex');
  private readonly bytes = Buffer.from([FIRST_BYTE, ...Buffer.from(this.text)]);
  private readonly held = { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
  private readonly seen = new Set<string>();
  /** For printf. */
  readonly format = `\\${FIRST_BYTE.toString(8)}${this.text}`;

  get isOnBothStreams(): boolean {
    return this.seen.size === 2;
  }

  /** The chunk less the mark, and less an end that may turn out to be its start. */
  strip(stream: 'stdout' | 'stderr', chunk: Buffer): Buffer {
    let data = this.held[stream].length === 0 ? chunk : Buffer.concat([this.held[stream], chunk]);
    const at = data.indexOf(this.bytes);
    if (at >= 0) {
      this.seen.add(stream);
      data = Buffer.concat([data.subarray(0, at), data.subarray(at + this.bytes.length)]);
    }
    const last = at >= 0 ? -1 : data.lastIndexOf(FIRST_BYTE);
    const mayStart = last >= 0 && this.bytes.subarray(0, data.length - last).equals(data.subarray(last));
    const cut = mayStart ? last : data.length;
    this.held[stream] = Buffer.from(data.subarray(cut));
    return data.subarray(0, cut);
  }

  /** What was held back of a stream that ended with no mark. */
  rest(stream: 'stdout' | 'stderr'): Buffer {
    return this.held[stream];
  }
}
