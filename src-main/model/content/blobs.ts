import type { Hash } from '../../lib/index.ts';

/** Content-addressed storage. A missing or damaged blob raises an `OrganizerFault` (`damaged-blob`). */
export interface Blobs {
  put(content: Uint8Array | string): Hash;
  /** Copies a file of any size in. */
  putFile(path: string): Promise<{ blob: Hash; bytes: number }>;
  has(hash: Hash): boolean;
  read(hash: Hash): Buffer;
  /** For large blobs; checks the hash as the last chunk passes. */
  stream(hash: Hash): AsyncIterable<Buffer>;
  /** Where the blob lies, for reading by range. */
  path(hash: Hash): string;
}

export function putJson(blobs: Blobs, value: unknown): Hash {
  return blobs.put(JSON.stringify(value));
}

/** The hash proves that these are the bytes we wrote, so the caller may name their type. */
export function readJson(blobs: Blobs, hash: Hash): unknown {
  return JSON.parse(blobs.read(hash).toString('utf8'));
}
