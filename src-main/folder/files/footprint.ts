import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, statSync, type Dirent, type Stats } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { codeOf, type Hash } from '../../lib/index.ts';

// The readers of a competition look at the disk only through this file, and open no file that they have not looked at.
// So a reading would come out the same for as long as each of its looks sees the same.

/** Where a reading looked, and what it saw. */
export interface Footprint {
  /** Each is the letter of its way and then a path. */
  looks: string[];
  digest: Hash;
}

interface Way<Found> {
  find(path: string): Found;
  describe(found: Found): string;
}

// A file could change again within one tick of a coarse clock and keep its stamp.
const SETTLED_MS = 2000;
const UNSETTLED = 'unsettled';
const TURN_MS = 5;
/** Each costs a few hundred bytes for as long as the reading is held. */
export const MOST_LOOKS = 1_000_000;

function stampOf({ size, mtimeMs, ctimeMs, ino, mode }: Stats): string {
  return Date.now() - ctimeMs > SETTLED_MS ? `${size} ${mtimeMs} ${ctimeMs} ${ino} ${mode}` : UNSETTLED;
}

function describeChild(child: Dirent): string {
  return `${child.isFile() ? 'f' : child.isDirectory() ? 'd' : child.isSymbolicLink() ? 'l' : '?'}${child.name}/`;
}

const WAYS = {
  // A folder is known by its names, since not every file system changes its times with them.
  D: {
    find: (path) => readdirSync(path, { withFileTypes: true }),
    describe: (children) => children.map(describeChild).join(''),
  } satisfies Way<Dirent[]>,
  S: {
    find: (path) => statSync(path),
    describe: (stats) => (stats.isDirectory() ? 'folder' : stampOf(stats)),
  } satisfies Way<Stats>,
  L: { find: (path) => lstatSync(path), describe: stampOf } satisfies Way<Stats>,
};
type Letter = keyof typeof WAYS;

/** Those that may still become a footprint, each with the most looks that it takes. */
const recordings = new Map<Map<string, string>, number>();

function note(look: string, sight: string): void {
  for (const [sights, most] of recordings) {
    const isSettled = sight !== UNSETTLED && (sights.get(look) ?? sight) === sight;
    if (isSettled && sights.set(look, sight).size <= most) continue;
    recordings.delete(sights);
    sights.clear();
  }
}

function noting<Found>(letter: Letter, way: Way<Found>): (path: string) => Found {
  return (path) => {
    try {
      const found = way.find(path);
      if (recordings.size > 0) note(letter + path, way.describe(found));
      return found;
    } catch (error) {
      note(letter + path, codeOf(error) ?? UNSETTLED);
      throw error;
    }
  };
}

export const listFolder = noting('D', WAYS.D);
/** Follows a link. */
export const statOf = noting('S', WAYS.S);
export const linkStatOf = noting('L', WAYS.L);

/**
 * Null if a file changed during the reading or just before, or if it took too many looks. Other readings meanwhile add
 * their looks, which does no harm.
 */
export async function withFootprint<Result>(
  read: () => Promise<Result>,
  mostLooks = MOST_LOOKS,
): Promise<[Result, Footprint | null]> {
  const sights = new Map<string, string>();
  recordings.set(sights, mostLooks);
  try {
    const result = await read();
    if (!recordings.has(sights)) return [result, null];
    const digest = createHash('sha256');
    for (const [look, sight] of sights) digest.update(`${look}\0${sight}\0`);
    return [result, { looks: [...sights.keys()], digest: digest.digest('hex') }];
  } finally {
    recordings.delete(sights);
  }
}

function lookAgain(look: string): string {
  const way: Way<unknown> = WAYS[look.charAt(0) as Letter];
  try {
    return way.describe(way.find(look.slice(1)));
  } catch (error) {
    return codeOf(error) ?? UNSETTLED;
  }
}

/** Opens no file, and lets the thread's other work in between. False once `isWanted` is. */
export async function isUnchanged({ looks, digest }: Footprint, isWanted: () => boolean): Promise<boolean> {
  const seen = createHash('sha256');
  let turnEndsMs = 0;
  for (const look of looks) {
    if (!(look.charAt(0) in WAYS)) return false;
    if (performance.now() > turnEndsMs) {
      await setImmediate();
      if (!isWanted()) return false;
      turnEndsMs = performance.now() + TURN_MS;
    }
    seen.update(`${look}\0${lookAgain(look)}\0`);
  }
  return seen.digest('hex') === digest;
}
