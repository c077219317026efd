import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { nextTurn } from '../../lib/index.ts';

/** Every process of a sandbox inherits this variable, which finds those that left their process group. */
export const MARK_VARIABLE = 'PATCHCOURT_SANDBOX';

const ROUNDS = 500;
const ROUND_MS = 10;

export function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}

export function markedProcesses(mark: string): number[] {
  const needle = `${MARK_VARIABLE}=${mark}`;
  if (process.platform === 'linux') {
    const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
    return pids.filter((pid) => readOrEmpty(`/proc/${pid}/environ`).includes(needle)).map(Number);
  }
  const listing = execFileSync('ps', ['-xEww', '-o', 'pid=,command='], { encoding: 'latin1', maxBuffer: 1 << 28 });
  return listing.split('\n').flatMap((line) => (line.includes(needle) ? [parseInt(line, 10)] : []));
}

/** A negative id names a process group. */
export function killQuietly(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Kills the processes whose mark starts with `mark`, until there are none. */
export async function killMarked(mark: string): Promise<void> {
  for (let round = 0; round < ROUNDS; round++) {
    // The search reads a file of every process, and may not pause, or a process that forks would slip past it.
    await nextTurn();
    const pids = markedProcesses(mark);
    if (pids.length === 0) return;
    pids.forEach(killQuietly);
    await sleep(ROUND_MS);
  }
}
