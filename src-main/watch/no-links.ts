import { closeSync, constants, existsSync, fstatSync, lstatSync, openSync, type Stats } from 'node:fs';
import { InputError } from '../lib/index.ts';

// Teams can change their folders at any moment, so a path that was checked may be a link by the time that it is used.

const { O_DIRECTORY, O_NOFOLLOW = 0, O_NONBLOCK = 0, O_RDONLY } = constants;
const OPEN_FILES = '/proc/self/fd';
const canHoldFolders = process.platform === 'linux' && existsSync(OPEN_FILES);

/**
 * Gives `work` a path for a folder that is not a link. On Linux that path leads through an open descriptor, as `openat`
 * would, so it stays this folder whatever is renamed meanwhile. Elsewhere the folder is only checked first.
 */
export function inFolder<Result>(path: string, work: (held: string) => Result): Result {
  if (!lstatSync(path).isDirectory())
    throw new InputError('This is a link or a file, where a folder should be.', 'Put a plain folder in its place.');
  if (!canHoldFolders) return work(path);
  const descriptor = openSync(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  try {
    return work(`${OPEN_FILES}/${descriptor}`);
  } finally {
    closeSync(descriptor);
  }
}

/** Opens the very file that `seen` describes, or gives null. It follows no link, and does not wait on a pipe. */
export function withFile<Result>(path: string, seen: Stats, work: (descriptor: number) => Result): Result | null {
  const descriptor = openSync(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    const now = fstatSync(descriptor);
    return now.isFile() && now.dev === seen.dev && now.ino === seen.ino ? work(descriptor) : null;
  } finally {
    closeSync(descriptor);
  }
}
