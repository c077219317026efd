import { Decompress } from 'fzstd';
import { setImmediate } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import unbzip2 from 'unbzip2-stream';
import xz from 'xz-decompress';
import { withoutSha256 } from './xz-check.ts';

type Chunks = AsyncIterable<Uint8Array>;

/** For decoders that push: small slices of input keep what comes out at one time small too. */
async function* bySlices(content: Buffer, output: Uint8Array[], push: (slice: Buffer, last: boolean) => void): Chunks {
  const sliceBytes = 1024;
  for (let at = 0; at < content.length; at += sliceBytes) {
    push(content.subarray(at, at + sliceBytes), at + sliceBytes >= content.length);
    if (output.length > 0) await setImmediate();
    yield* output.splice(0);
  }
}

function fromZstd(content: Buffer, spend: (bytes: number) => void): Chunks {
  const output: Uint8Array[] = [];
  const decoder = new Decompress((chunk) => {
    spend(chunk.length);
    output.push(chunk.slice());
  });
  return bySlices(content, output, (slice, last) => void decoder.push(new Uint8Array(slice), last));
}

function fromBzip2(content: Buffer, spend: (bytes: number) => void): Chunks {
  const output: Uint8Array[] = [];
  const decoder = unbzip2();
  decoder.on('data', (chunk: Buffer) => {
    spend(chunk.length);
    output.push(chunk);
  });
  // With no listener for errors, the decoder throws them from `write` and `end`.
  return bySlices(content, output, (slice, last) => void (last ? decoder.end(slice) : decoder.write(slice)));
}

async function* counted(chunks: Chunks, spend: (bytes: number) => void): Chunks {
  for await (const chunk of chunks) {
    spend(chunk.length);
    yield chunk;
  }
}

/** Null for content that is not compressed. */
export function decoderFor(content: Buffer, spend: (bytes: number) => void): Chunks | null {
  const magic = content.toString('hex', 0, 6);
  if (magic.startsWith('1f8b')) return counted(createGunzip({ chunkSize: 1 << 18 }).end(content), spend);
  if (magic === 'fd377a585a00')
    return counted(new xz.XzReadableStream(new Blob([new Uint8Array(withoutSha256(content))]).stream()), spend);
  if (magic.startsWith('28b52ffd')) return fromZstd(content, spend);
  return magic.startsWith('425a68') ? fromBzip2(content, spend) : null;
}

/** Undoes gzip, xz, zstd or bzip2, and gives anything else back as it is. `spend` throws to stop it. */
export async function decompress(content: Buffer, spend: (bytes: number) => void): Promise<Buffer> {
  const decoder = decoderFor(content, spend);
  if (decoder === null) return content;
  const chunks: Uint8Array[] = [];
  for await (const chunk of decoder) chunks.push(chunk);
  return Buffer.concat(chunks);
}
