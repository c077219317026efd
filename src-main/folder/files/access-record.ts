import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, statSync, type Dirent, type Stats } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { codeOf, type Hash } from '../../lib/index.ts';

// A competition's readers list and stat only through this file, and stat each file before they open it. So if every
// recorded listing and stat still gives the same answer, reading the folder again would give the same result.

/** The listings and stats that one reading of the folder made. */
export interface AccessRecord {
  /** Each is a letter of `METHODS` and a path, such as `S/cup/competition.yaml`. */
  accesses: string[];
  /** Covers the accesses and what each found. */
  digest: Hash;
}

interface AccessMethod<Found> {
  find(path: string): Found;
  describe(found: Found): string;
}

// A file could change again within one tick of a coarse clock and keep its stamp.
const SETTLED_MS = 2000;
const UNSETTLED = 'unsettled';
const TURN_MS = 5;
/** Each access costs a few hundred bytes for as long as the reading is held. */
export const MAX_ACCESSES = 1_000_000;

function stampOf({ size, mtimeMs, ctimeMs, ino, mode }: Stats): string {
  return Date.now() - ctimeMs > SETTLED_MS ? `${size} ${mtimeMs} ${ctimeMs} ${ino} ${mode}` : UNSETTLED;
}

function describeChild(child: Dirent): string {
  return `${child.isFile() ? 'f' : child.isDirectory() ? 'd' : child.isSymbolicLink() ? 'l' : '?'}${child.name}/`;
}

const METHODS = {
  // A folder is compared by its children's names, since some file systems do not update a folder's times.
  D: {
    find: (path) => readdirSync(path, { withFileTypes: true }),
    describe: (children) => children.map(describeChild).join(''),
  } satisfies AccessMethod<Dirent[]>,
  S: {
    find: (path) => statSync(path),
    describe: (stats) => (stats.isDirectory() ? 'folder' : stampOf(stats)),
  } satisfies AccessMethod<Stats>,
  L: { find: (path) => lstatSync(path), describe: stampOf } satisfies AccessMethod<Stats>,
};
type Letter = keyof typeof METHODS;

/** The recordings under way (what each access found), each with its limit. A recording that is spoilt is removed. */
const recordings = new Map<Map<string, string>, number>();

function record(access: string, state: string): void {
  for (const [states, maxAccesses] of recordings) {
    const isSettled = state !== UNSETTLED && (states.get(access) ?? state) === state;
    if (isSettled && states.set(access, state).size <= maxAccesses) continue;
    recordings.delete(states);
    states.clear();
  }
}

function recorded<Found>(letter: Letter, method: AccessMethod<Found>): (path: string) => Found {
  return (path) => {
    try {
      const found = method.find(path);
      if (recordings.size > 0) record(letter + path, method.describe(found));
      return found;
    } catch (error) {
      record(letter + path, codeOf(error) ?? UNSETTLED);
      throw error;
    }
  };
}

export const listFolder = recorded('D', METHODS.D);
/** Follows a link. */
export const statOf = recorded('S', METHODS.S);
export const linkStatOf = recorded('L', METHODS.L);

/**
 * The record is null if a file changed during the reading or just before, or if there were too many accesses. A reading
 * that runs at the same time adds its accesses too, which does no harm.
 */
export async function recordAccesses<Result>(
  read: () => Promise<Result>,
  maxAccesses = MAX_ACCESSES,
): Promise<[Result, AccessRecord | null]> {
  const states = new Map<string, string>();
  recordings.set(states, maxAccesses);
  try {
    const result = await read();
    if (!recordings.has(states)) return [result, null];
    const digest = createHash('sha256');
    for (const [access, state] of states) digest.update(`${access}\0${state}\0`);
    return [result, { accesses: [...states.keys()], digest: digest.digest('hex') }];
  } finally {
    recordings.delete(states);
  }
}

function stateNow(access: string): string {
  const method: AccessMethod<unknown> = METHODS[access.charAt(0) as Letter];
  try {
    return method.describe(method.find(access.slice(1)));
  } catch (error) {
    return codeOf(error) ?? UNSETTLED;
  }
}

/** Repeats the accesses, yielding to other work every few milliseconds. Gives up with false when `isWanted` turns false. */
export async function isUnchanged({ accesses, digest }: AccessRecord, isWanted: () => boolean): Promise<boolean> {
  const seen = createHash('sha256');
  let turnEndsMs = 0;
  for (const access of accesses) {
    if (!(access.charAt(0) in METHODS)) return false;
    if (performance.now() > turnEndsMs) {
      await setImmediate();
      if (!isWanted()) return false;
      turnEndsMs = performance.now() + TURN_MS;
    }
    seen.update(`${access}\0${stateNow(access)}\0`);
  }
  return seen.digest('hex') === digest;
}
