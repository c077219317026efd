import type { Bytes } from '../bytes.ts';

/** The default limit of `zstd` itself. The decoder allocates a whole window, and moves it for every block. */
const MOST_WINDOW_BYTES = 128 << 20;
const RUN_OF_ONE_BYTE = 1;

function numberAt(content: Bytes, at: number, bytes: number): number {
  if (at + bytes > content.length) throw new Error('its zstd data was cut short');
  return content.read(at, bytes).reduceRight((value, byte) => 256 * value + byte, 0);
}

function readFrameHeader(frame: Bytes): { bytes: number; checksumBytes: number } {
  const [flags, window] = [numberAt(frame, 4, 1), numberAt(frame, 5, 1)];
  const isOneSegment = (flags & 32) !== 0;
  const sizeAt = (isOneSegment ? 5 : 6) + ([0, 1, 2, 4][flags & 3] ?? 0);
  const sizeBytes = flags >> 6 > 0 ? 1 << (flags >> 6) : Number(isOneSegment);
  const windowBytes = isOneSegment ? numberAt(frame, sizeAt, sizeBytes) : 2 ** (7 + (window >> 3)) * (8 + (window & 7));
  if (windowBytes > MOST_WINDOW_BYTES) throw new Error('its zstd data needs a window of more than 128 MiB');
  return { bytes: sizeAt + sizeBytes, checksumBytes: flags & 4 };
}

/** Decodes a block at a time. */
export async function* fromZstd(content: Bytes): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import('fzstd');
  const output: Uint8Array[] = [];
  for (let at = 0; at < content.length;) {
    const magic = numberAt(content, at, 4);
    if (magic >>> 4 === 0x184d2a5) {
      // A frame that is to be skipped.
      at += 8 + numberAt(content, at + 4, 4);
      yield new Uint8Array();
      continue;
    }
    if (magic !== 0xfd2fb528) throw new Error('its zstd data is damaged');
    const header = readFrameHeader(content.slice(at));
    const decoder = new Decompress((chunk) => void output.push(chunk.slice()));
    for (let end = at + header.bytes, isLast = false; !isLast; at = end) {
      const block = numberAt(content, end, 3);
      isLast = (block & 1) === 1;
      end += 3 + (((block >> 1) & 3) === RUN_OF_ONE_BYTE ? 1 : block >> 3) + (isLast ? header.checksumBytes : 0);
      if (end > content.length) throw new Error('its zstd data was cut short');
      decoder.push(new Uint8Array(content.read(at, end - at)), isLast);
      yield* output.splice(0);
    }
  }
}
