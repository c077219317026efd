import { posix } from 'node:path';

const RECORD = /\/\/([\da-fA-F]+) (\d+) (\d+)\|([^|]*)\|([^|]*)\|(.*?)\/\/\n/gs;
const TYPE_BITS = 0o170000;
const FOLDER_TYPE = 0o040000;

interface Entry {
  isFolder: boolean;
  bytes: number;
  /** What a restored entry must have as well: its mode and, unless it is a folder, its links, size and time. */
  traits: string;
  modified: string;
  /** The kernel sets this time at each change to the entry, and no program can set it back. */
  changed: string;
}

/** What a sandbox's writable folders hold. Paths are decoded as Latin-1, since a name may be any bytes. */
export interface Listing {
  entries: ReadonlyMap<string, Entry>;
  /** A line for each file, with its name. */
  checksums: ReadonlySet<string>;
}

/** Parses the output of list-files.sh. `testsFolder` is the driver's own, which it fills anew for each batch. */
export function parseListing(text: string, testsFolder: string): Listing {
  const entries = new Map<string, Entry>();
  for (const [, mode = '', links, size, modified = '', changed = '', path = ''] of text.matchAll(RECORD)) {
    const isFolder = (parseInt(mode, 16) & TYPE_BITS) === FOLDER_TYPE;
    const traits = isFolder ? mode : [mode, links, size, modified].join(' ');
    const times = isFolder && path === testsFolder ? { modified: '', changed: '' } : { modified, changed };
    entries.set(path, { isFolder, bytes: Number(size), traits, ...times });
  }
  for (const name of ['in', 'out', 'suite']) {
    if (entries.get(`${testsFolder}/${name}`)?.isFolder) entries.delete(`${testsFolder}/${name}`);
  }
  return { entries, checksums: new Set(text.replace(RECORD, '').split('\n')) };
}

/** Whether all of `before` is still there, with the same content, modes and times of files. */
function keepsAll(before: Listing, now: Listing): boolean {
  return (
    [...before.entries].every(([path, { traits }]) => now.entries.get(path)?.traits === traits) &&
    [...before.checksums].every((line) => now.checksums.has(line))
  );
}

/** Whether a test would find the same files in both. */
export function isEquivalent(before: Listing, now: Listing): boolean {
  return before.entries.size === now.entries.size && keepsAll(before, now) && keepsAll(now, before);
}

/** Whether nothing has happened in between, not even a change that was undone. */
export function isUntouched(before: Listing, now: Listing): boolean {
  return isEquivalent(before, now) && touchedPaths(before, now).length === 0;
}

function touchedPaths(before: Listing, now: Listing): string[] {
  return [...before.entries].flatMap(([path, { changed }]) => (now.entries.get(path)?.changed === changed ? [] : path));
}

/** Whether files were only added. A file that was rewritten counts as lost, even if its checksum is the same. */
export function hasOnlyGrown(before: Listing, now: Listing): boolean {
  return keepsAll(before, now) && touchedPaths(before, now).every((path) => before.entries.get(path)?.isFolder);
}

/** The new paths, without those inside a new folder. */
export function addedPaths(before: Listing, now: Listing): string[] {
  const isNew = (path: string): boolean => now.entries.has(path) && !before.entries.has(path);
  return [...now.entries.keys()].filter((path) => isNew(path) && !isNew(posix.dirname(path)));
}

/** The time and the path of each folder whose time differs now. */
export function movedFolderTimes(before: Listing, now: Listing): [time: string, path: string][] {
  return [...before.entries]
    .filter(([path, { isFolder, modified }]) => isFolder && now.entries.get(path)?.modified !== modified)
    .map(([path, { modified }]) => [modified, path]);
}

/** Some file systems, and an old BusyBox, show only whole seconds. */
export function hasFineTimes({ entries }: Listing): boolean {
  return [...entries.values()].some(({ changed }) => /\.\d*[1-9]/.test(changed));
}
