import type { Frame } from '../supervision/container.ts';

const HEADER_BYTES = 8;

/** Decodes an attached stream. A long frame comes in pieces as it arrives, so nothing piles up. */
export async function* readFrames(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncIterable<Frame> {
  let header = Buffer.alloc(0);
  let stream: Frame['stream'] = 'stdout';
  let dueBytes = 0;
  for await (let chunk of chunks) {
    while (chunk.length > 0) {
      const piece = chunk.subarray(0, dueBytes > 0 ? dueBytes : HEADER_BYTES - header.length);
      chunk = chunk.subarray(piece.length);
      if (dueBytes > 0) {
        dueBytes -= piece.length;
        yield { stream, data: piece };
        continue;
      }
      header = Buffer.concat([header, piece]);
      if (header.length < HEADER_BYTES) continue;
      const type = header.readUInt8(0);
      stream = type <= 1 ? 'stdout' : type === 2 ? 'stderr' : 'engine';
      dueBytes = header.readUInt32BE(4);
      header = Buffer.alloc(0);
    }
  }
}
