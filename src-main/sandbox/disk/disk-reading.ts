import { OrganizerFault } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';
import { USE_FILE_TOOLS } from '../images/native/set-up.ts';
import type { Sandbox, SandboxDisk } from '../sandbox.ts';
import { shellScript } from '../shell-script.ts';
import readDisk from './read-disk.sh?raw';

/** Defines `read_disk FOLDER...`. */
export const READ_DISK_FUNCTION = readDisk;
/** Counting millions of files on a busy disk takes minutes. */
export const READING_SECONDS = 1800;

// A write can fail, and its file be removed, between two readings. With this much room, that is unlikely to have happened.
const MARGIN = { bytes: 1024 * MIB, inodes: 10_000 };

export interface DiskReading {
  usedBytes: number;
  freeBytes: number;
  /** Null if the file system has no fixed number. */
  freeInodes: number | null;
}

export function parseDiskReading(lines: readonly string[]): DiskReading {
  const figures = (pattern: RegExp): number[] => lines.flatMap((line) => pattern.exec(line)?.[1] ?? []).map(Number);
  const [used, [free], [inodes]] = [
    figures(/^used (\d+)$/),
    figures(/^free (\d+)$/),
    figures(/^inodes [1-9]\d* (\d+)$/),
  ];
  if (used.length === 0 || free === undefined) {
    const message = "A sandbox's disk could not be measured. An image that builds on disk needs du and df.";
    // An entry's files can be too many for du.
    throw new OrganizerFault('engine-error', message, { mayBeProvoked: true });
  }
  const usedKib = used.reduce((sum, kib) => sum + kib, 0);
  return { usedBytes: usedKib * 1024, freeBytes: free * 1024, freeInodes: inodes ?? null };
}

/** Reads the disk with an exec of the sandbox itself, so only between two steps. Null if the sandbox has stopped. */
export async function readFromInside(sandbox: Sandbox, { paths }: SandboxDisk): Promise<DiskReading | null> {
  let text = '';
  const { exitCode } = await sandbox.exec({
    script: shellScript(USE_FILE_TOOLS, readDisk, 'read_disk "$@"'),
    args: paths.map((path) => sandbox.path(path)),
    onStdout: (chunk) => void (text += chunk.toString()),
    timeoutSeconds: READING_SECONDS,
    outputLimitBytes: MIB,
  });
  return exitCode === 0 ? parseDiskReading(text.split('\n')) : null;
}

/**
 * The organizer's fault, if the machine's disk has run short. A margin is enough, since few sandboxes use all that they
 * may. But after a write that found no room, all the rest of the sandbox's size must be free.
 */
export function shortageIn(
  reading: DiskReading,
  { sizeBytes }: SandboxDisk,
  foundNoRoom: boolean,
): OrganizerFault | null {
  const { usedBytes, freeBytes, freeInodes } = reading;
  const hasBytes = freeBytes >= Math.min(sizeBytes - usedBytes, foundNoRoom ? Infinity : MARGIN.bytes);
  if (hasBytes && (freeInodes ?? Infinity) >= MARGIN.inodes) return null;
  const left = hasBytes ? `room for ${freeInodes} more files` : `${Math.floor(freeBytes / MIB)} MiB free`;
  const used = `${Math.floor(usedBytes / MIB)} of its ${Math.ceil(sizeBytes / MIB)} MiB`;
  const cure = 'Free some room, run with fewer --jobs, or lower disk_mb.';
  return new OrganizerFault(
    'disk-full',
    `The disk that holds the builds had ${left} when one had used ${used}. ${cure}`,
    // An entry can take the room unseen, with files that are deleted but open, or with millions of empty ones.
    { mayBeProvoked: true },
  );
}
