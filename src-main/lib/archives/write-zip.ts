import { buffer } from 'node:stream/consumers';
import { compareText } from '../order.ts';

export interface NewZipEntry {
  name: string;
  /** Null for a folder. A symbolic link holds its target. */
  bytes: Buffer | null;
  /** As in `ZIP_MODES`. */
  mode?: number;
  /** An entry of a higher rank gets a later time. */
  timeRank?: number;
}

export const ZIP_MODES = { file: 0o100644, executable: 0o100755, link: 0o120777 };

// A zip keeps times in steps of two seconds.
const TIME_STEP_MS = 2000;

/** Equal entries in equal order give equal bytes, at any time and in every time zone. */
export async function writeZipInOrder(entries: Iterable<NewZipEntry>): Promise<Buffer> {
  const { default: yazl } = await import('yazl');
  const zip = new yazl.ZipFile();
  const earliestMs = new Date(2020, 0, 1, 12).getTime();
  for (const { name, bytes, mode, timeRank = 0 } of entries) {
    const options = { mode, mtime: new Date(earliestMs + timeRank * TIME_STEP_MS), forceDosTimestamp: true };
    if (bytes === null) zip.addEmptyDirectory(name, options);
    else zip.addBuffer(bytes, name, options);
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** Sorts the entries by name, so that their order does not change the bytes. */
export function writeZip(entries: readonly NewZipEntry[]): Promise<Buffer> {
  return writeZipInOrder(entries.toSorted((a, b) => compareText(a.name, b.name)));
}
