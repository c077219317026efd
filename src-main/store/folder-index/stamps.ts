import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readlinkSync, statSync, type Stats } from 'node:fs';
import { sep } from 'node:path';
import { codeOf, type Hash } from '../../lib/index.ts';

// A stamp is what `stat` says of a file. Every write moves the file's ctime, which no program can set back.

/** A file could change again within one tick of a coarse clock and keep its stamp. FAT's tick is two seconds. */
const TICK_MS = 2000;
// The readers refuse a tree beyond these limits, so the walk may give up there.
const MOST_FILES = 1_000_000;
const MOST_DEPTH = 110;

/** Whether any write after `sinceMs` gives the file another stamp. FAT keeps no ctime, so the mtime counts too. */
export function isSettled({ ctimeMs, mtimeMs }: Stats, sinceMs: number): boolean {
  return ctimeMs < sinceMs - TICK_MS && (mtimeMs < sinceMs - TICK_MS || mtimeMs > Date.now() + TICK_MS);
}

export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

/** Some files and folders, with all that is in them but `.git`. */
export interface Extent {
  /** Each may be a link, which is followed. */
  paths: readonly string[];
  /** Matches the links inside a folder that its reader follows, by their path in the folder. */
  follows?: RegExp;
}

class NoStamp extends Error {}

class Walk {
  private readonly follows: RegExp | undefined;
  private readonly sinceMs: number | null;
  private names = '';
  private readonly figures: number[] = [];

  constructor(follows: RegExp | undefined, sinceMs: number | null) {
    this.follows = follows;
    this.sinceMs = sinceMs;
  }

  target(path: string, prefix: string, depth: number): void {
    const stats = statSync(path);
    if (stats.isDirectory()) this.folder(path, prefix, depth);
    else this.file(stats);
  }

  digest(): Hash {
    return createHash('sha256').update(this.names).update(Float64Array.from(this.figures)).digest('hex');
  }

  /** A folder is known by its children's names, since some file systems do not update a folder's times. */
  private folder(path: string, prefix: string, depth: number): void {
    if (depth > MOST_DEPTH || this.figures.length > 5 * MOST_FILES) throw new NoStamp();
    this.names += '<\0';
    for (const child of readdirSync(path, { withFileTypes: true })) {
      const { name } = child;
      if (name === '.git') continue;
      const inner = path + sep + name;
      this.names += `/${name}\0`;
      if (child.isDirectory()) this.folder(inner, `${prefix}${name}/`, depth + 1);
      else this.file(lstatSync(inner));
      if (!child.isSymbolicLink()) continue;
      this.names += `@${readlinkSync(inner)}\0`;
      if (this.follows?.test(prefix + name)) this.target(inner, `${prefix}${name}/`, depth + 1);
    }
    this.names += '>\0';
    // A file that came and went during the reading shows only in its folder's times.
    if (this.sinceMs !== null && !isSettled(statSync(path), this.sinceMs)) throw new NoStamp();
  }

  private file(stats: Stats): void {
    if (this.sinceMs !== null && !isSettled(stats, this.sinceMs)) throw new NoStamp();
    this.figures.push(stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino, stats.mode);
  }
}

/**
 * One hash of every name and stamp in the extent. It opens no file. Null if the extent cannot be walked, or if anything
 * in it has changed since shortly before `settledSinceMs`.
 */
export function stampExtent({ paths, follows }: Extent, settledSinceMs: number | null = null): Hash | null {
  const walk = new Walk(follows, settledSinceMs);
  try {
    for (const path of paths) walk.target(path, '', 0);
    return walk.digest();
  } catch (error) {
    // The reader meets the same trouble, and says what it is.
    if (error instanceof NoStamp || codeOf(error) !== null) return null;
    throw error;
  }
}
