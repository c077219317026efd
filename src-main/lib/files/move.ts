import { mkdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '../errors.ts';

const HELD_OPEN = ['EPERM', 'EACCES', 'EBUSY'];
const PAUSES_MS = [10, 30, 100, 300, 600, 1000];

/** A rename that waits a little on Windows, which refuses one while a virus scanner or an indexer has a file open. */
export function move(from: string, to: string): void {
  for (const pauseMs of process.platform === 'win32' ? PAUSES_MS : []) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!HELD_OPEN.includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
  renameSync(from, to);
}

/** Makes all of the moves or none. */
export function moveAll(moves: readonly (readonly [from: string, to: string])[]): void {
  const made: (typeof moves)[number][] = [];
  try {
    for (const [from, to] of moves) {
      mkdirSync(dirname(to), { recursive: true });
      move(from, to);
      made.unshift([from, to]);
    }
  } catch (error) {
    for (const [from, to] of made) move(to, from);
    throw error;
  }
}
