import type { Hash } from '../../lib/index.ts';
import type { Blobs, SizedBlob } from '../../model/index.ts';
import type { BlobStore } from '../blob-store.ts';
import type { FileTable } from './file-table.ts';

/** The blobs as the reader of one part sees them. It notes what the reader stores, and copies no unchanged file again. */
export class PartBlobs implements Blobs {
  readonly bytesByBlob = new Map<Hash, number>();
  private readonly store: BlobStore;
  private readonly files: FileTable<SizedBlob>;

  constructor(store: BlobStore, files: FileTable<SizedBlob>) {
    this.store = store;
    this.files = files;
  }

  put(content: Uint8Array | string): Hash {
    const blob = this.store.put(content);
    this.bytesByBlob.set(blob, Buffer.byteLength(content));
    return blob;
  }

  async putFile(path: string): Promise<SizedBlob> {
    const stored = await this.files.remember(
      path,
      () => this.store.putFile(path),
      ({ blob, bytes }) => this.bytesByBlob.has(blob) || this.store.sizeOf(blob) === bytes,
    );
    this.bytesByBlob.set(stored.blob, stored.bytes);
    return stored;
  }

  has(hash: Hash): boolean {
    return this.store.has(hash);
  }

  read(hash: Hash): Buffer {
    return this.store.read(hash);
  }

  stream(hash: Hash): AsyncIterable<Buffer> {
    return this.store.stream(hash);
  }

  path(hash: Hash): string {
    return this.store.path(hash);
  }
}
