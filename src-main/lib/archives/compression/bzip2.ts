import { createRequire } from 'node:module';
import type { Bytes } from '../bytes.ts';

type Bits = ((count: number | null) => number) & { bytesRead: number };

interface BlockDecoder {
  header: (bits: Bits) => number;
  /** Gives the running checksum, or null at the end of a stream. */
  decompress: (bits: Bits, put: (byte: number) => void, room: Int32Array, size: number, sum: number) => number | null;
}

const PIECE_BYTES = 1 << 16;
const MOST_BLOCK_SYMBOLS = 900_000;

/**
 * Decodes a block at a time: the package's own stream takes up to a megabyte at once, which can hold a terabyte.
 * Not seek-bzip: it decodes a whole file in one call that cannot pause, which would hold up every other team's work.
 */
export function* fromBzip2(content: Bytes): Generator<Uint8Array> {
  const require = createRequire(import.meta.url);
  const decoder = require('unbzip2-stream/lib/bzip2.js') as BlockDecoder;
  const bitsOf = require('unbzip2-stream/lib/bit_iterator.js') as (next: () => Buffer) => Bits;
  const chunks = content.chunks();
  const bits = bitsOf(() => {
    const { value } = chunks.next();
    if (value === undefined) throw new Error('its bzip2 data was cut short');
    return value;
  });
  const room = new Int32Array(MOST_BLOCK_SYMBOLS);
  const pieces: Buffer[] = [];
  let [piece, filled] = [Buffer.alloc(PIECE_BYTES), 0];
  const put = (byte: number): void => {
    piece[filled++] = byte;
    if (filled < PIECE_BYTES) return;
    pieces.push(piece);
    [piece, filled] = [Buffer.alloc(PIECE_BYTES), 0];
  };
  while (bits.bytesRead < content.length) {
    const size = 100_000 * decoder.header(bits);
    for (let sum: number | null = 0; sum !== null;) {
      sum = decoder.decompress(bits, put, room, size, sum);
      // Even an empty block is a step.
      yield* pieces.length > 0 ? pieces.splice(0) : [Buffer.alloc(0)];
    }
  }
  yield piece.subarray(0, filled);
}
