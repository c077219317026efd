import type { Hash } from '../../lib/index.ts';
import type { Blobs } from '../../model/index.ts';

const LARGEST_BYTES = 4096;
const MOST_BLOBS = 2048;

// A hash names the same bytes in every store.
const recent = new Map<Hash, Buffer>();

/** Reads through a little memory, since every patch of a case needs the same hundreds of small test files. */
export function testBlobs(blobs: Blobs): Pick<Blobs, 'read' | 'stream'> {
  return {
    stream: (hash) => blobs.stream(hash),
    read(hash) {
      const content = recent.get(hash) ?? blobs.read(hash);
      if (recent.size === MOST_BLOBS) recent.clear();
      if (content.length <= LARGEST_BYTES) recent.set(hash, content);
      return content;
    },
  };
}
