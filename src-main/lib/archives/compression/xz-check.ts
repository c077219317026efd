import { crc32 } from 'node:zlib';
import type { Bytes } from '../bytes.ts';

const SHA_256 = 0x0a;
const SHA_256_BYTES = 32;
const EDGE_BYTES = 12;
const MOST_BLOCKS = 100_000;
const MOST_INDEX_BYTES = 20 * MOST_BLOCKS;

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function varint(value: number): number[] {
  return value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))];
}

function padded(bytes: number): number {
  return Math.ceil(bytes / 4) * 4;
}

/** rpm asks xz for SHA-256 checks, which the decoder refuses. This frames the same blocks again with no check. */
export function* withoutSha256(stream: Bytes): Generator<Buffer, undefined> {
  if (stream.read(7, 1)[0] !== SHA_256) return yield* stream.chunks();
  if (stream.text(stream.length - 2, 2) !== 'YZ') throw new Error('its xz data was cut short');
  // The footer gives the size of the index, and the index that of each block.
  const indexBytes = 4 * (stream.read(stream.length - 8, 4).readUInt32LE() + 1);
  const indexAt = stream.length - EDGE_BYTES - indexBytes;
  if (indexAt < 0 || indexBytes > MOST_INDEX_BYTES) throw new Error('its xz index is damaged');
  const written = stream.read(indexAt, indexBytes);
  let at = 1;
  const next = (): number => {
    let value = 0;
    for (let unit = 1; unit < 2 ** 49; unit *= 128) {
      const byte = written[at++] ?? 0;
      value += (byte % 128) * unit;
      if (byte < 128) break;
    }
    return value;
  };
  const count = next();
  if (count > MOST_BLOCKS) throw new Error('its xz index is damaged');
  const records = [0, ...varint(count)];
  const blocks: Bytes[] = [];
  for (let start = EDGE_BYTES; blocks.length < count;) {
    const [packedBytes, unpackedBytes] = [next() - SHA_256_BYTES, next()];
    if (packedBytes <= 0) throw new Error('its xz index is damaged');
    blocks.push(stream.slice(start, padded(packedBytes)));
    records.push(...varint(packedBytes), ...varint(unpackedBytes));
    start += padded(packedBytes) + SHA_256_BYTES;
  }
  const flags = Buffer.alloc(2);
  const index = Buffer.concat([Buffer.from(records)], padded(records.length));
  const footer = Buffer.concat([uint32(index.length / 4), flags]);
  yield Buffer.concat([stream.read(0, 6), flags, uint32(crc32(flags))]);
  for (const block of blocks) yield* block.chunks();
  yield Buffer.concat([index, uint32(crc32(index)), uint32(crc32(footer)), footer, Buffer.from('YZ')]);
}
