import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Bytes, Chunks, Spend } from '../bytes.ts';
import { fromBzip2 } from './bzip2.ts';
import { withoutSha256 } from './xz-check.ts';
import { fromZstd } from './zstd.ts';

function fromGzip(content: Bytes): Chunks {
  const packed = Readable.from(content.chunks(), { objectMode: false });
  // An error reaches whoever reads the result.
  return pipeline(packed, createGunzip({ chunkSize: 1 << 18 }), () => undefined);
}

// Not @napi-rs/lzma: on Node 20 it only decodes a whole stream into memory, so a small file could use all of it up.
async function* fromXz(content: Bytes): AsyncGenerator<Uint8Array> {
  const { default: xz } = await import('xz-decompress');
  const chunks = withoutSha256(content);
  const packed = new ReadableStream<Uint8Array>(
    {
      pull(controller) {
        const { value } = chunks.next();
        if (value === undefined) controller.close();
        else controller.enqueue(value);
      },
    },
    { highWaterMark: 0 },
  );
  yield* new xz.XzReadableStream(packed);
}

function decoderFor(content: Bytes): Chunks {
  const magic = content.text(0, 6, 'hex');
  if (magic.startsWith('1f8b')) return fromGzip(content);
  if (magic === 'fd377a585a00') return fromXz(content);
  if (magic.startsWith('28b52ffd')) return fromZstd(content);
  return magic.startsWith('425a68') ? fromBzip2(content) : content.chunks();
}

/** Undoes gzip, xz, zstd or bzip2, and gives anything else as it is. */
export async function* decompress(content: Bytes, spend: Spend): AsyncGenerator<Uint8Array> {
  for await (const chunk of decoderFor(content)) {
    await spend(chunk.length);
    if (chunk.length > 0) yield chunk;
  }
}
