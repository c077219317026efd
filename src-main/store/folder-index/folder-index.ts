import { join } from 'node:path';
import { buildId, hashBytes, hashValue, type Hash } from '../../lib/index.ts';
import type { Blobs, SizedBlob } from '../../model/index.ts';
import type { BlobStore } from '../blob-store.ts';
import { FileTable, type FileRow } from './file-table.ts';
import { PartBlobs } from './part-blobs.ts';
import { Records } from './records.ts';
import { stampExtent, type Extent } from './stamps.ts';

export const INDEX_FOLDER = 'index';

/** What is read as a whole, such as a case. Its reader may depend only on the extent and on `context`. */
export interface Part<Value> extends Extent {
  context?: unknown;
  /** False if reading the same files again might give another value, as after an error. */
  isLasting?: (value: Value) => boolean;
  /** The blobs whose content is checked. Any other blob is checked for its size, and for its content when it is used. */
  keyBlobs?: (value: Value) => Hash[];
}

interface ReadingRecord<Value> {
  stamp: Hash;
  value: Value;
  /** The blob store's stamp when all the part's blobs were last seen there. */
  blobsSeen: Hash | null;
}

/** Only needed when the blob store has changed. Every run changes it, so this record holds nothing else. */
interface BlobsRecord {
  stamp: Hash;
  blobs: [blob: Hash, bytes: number][];
}

/** Only needed when the part has changed. */
interface FilesRecord {
  files: FileRow<SizedBlob>[];
}

/** Remembers what each part of a competition's folder gave, by the stamps of its files. One object serves one reading. */
export class FolderIndex {
  private readonly blobs: BlobStore;
  private readonly records: Records;
  private readonly blobsStamp: Hash | null;
  private readonly seenBlobs = new Set<Hash>();

  constructor({ folder, blobs }: { folder: string; blobs: BlobStore }) {
    this.blobs = blobs;
    this.records = new Records(join(folder, INDEX_FOLDER));
    this.blobsStamp = blobs.stamp();
  }

  /** What `read` gives, without calling it if the part is unchanged and its blobs are there. The value is plain JSON. */
  async remember<Value>(part: Part<Value>, read: (blobs: Blobs) => Promise<Value>): Promise<Value> {
    const [key = ''] = part.paths;
    const before = stampExtent(part);
    const stamp = hashBytes(JSON.stringify([buildId(), part.paths, part.context, before]));
    const known = this.records.read<ReadingRecord<Value>>(key, 'reading');
    const isSound = (value: Value): boolean => part.keyBlobs?.(value).every((blob) => this.blobs.isSound(blob)) ?? true;
    if (known?.stamp === stamp && isSound(known.value) && this.hasBlobs(key, known)) return known.value;

    const files = new FileTable(this.records.read<FilesRecord>(key, 'files')?.files);
    const [blobs, startedMs] = [new PartBlobs(this.blobs, files), Date.now()];
    const value = await read(blobs);
    // A change during the reading, or so shortly before it that a second change would leave no trace, spoils the stamp.
    const isKept = before !== null && part.isLasting?.(value) !== false && stampExtent(part, startedMs) === before;
    const rows = files.rows();
    if (files.hasNews && rows.length > 0) this.records.write(key, 'files', { files: rows });
    if (isKept) {
      this.records.write(key, 'blobs', { stamp, blobs: [...blobs.bytesByBlob] });
      this.records.write(key, 'reading', { stamp, value, blobsSeen: null });
    }
    return value;
  }

  /** For many small files that each give a value of their own. `use` asks the table for them. */
  async withTable<Value, Result>(
    key: string,
    context: unknown,
    use: (table: FileTable<Value>) => Promise<Result>,
  ): Promise<Result> {
    const stamp = hashValue([buildId(), context]);
    const known = this.records.read<{ stamp: Hash; files: FileRow<Value>[] }>(key, 'table');
    const table = new FileTable(known?.stamp === stamp ? known.files : []);
    const result = await use(table);
    if (table.hasNews) this.records.write(key, 'table', { stamp, files: table.rows() });
    return result;
  }

  private hasBlobs(key: string, known: ReadingRecord<unknown>): boolean {
    if (this.blobsStamp !== null && known.blobsSeen === this.blobsStamp) return true;
    const listed = this.records.read<BlobsRecord>(key, 'blobs');
    if (listed?.stamp !== known.stamp) return false;
    for (const [blob, bytes] of listed.blobs) {
      if (!this.seenBlobs.has(blob) && this.blobs.sizeOf(blob) !== bytes) return false;
      this.seenBlobs.add(blob);
    }
    if (this.blobsStamp !== null) this.records.write(key, 'reading', { ...known, blobsSeen: this.blobsStamp });
    return true;
  }
}
