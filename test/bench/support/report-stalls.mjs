import { existsSync, readFileSync } from 'node:fs';
import process from 'node:process';
import { setInterval } from 'node:timers';
import { isMainThread } from 'node:worker_threads';

const SCHEDULE = '/proc/thread-self/schedstat';
const LEAST_MS = 20;

// On a busy machine the thread's own CPU time says more than the clock. Only Linux tells it.
const cpuMs = existsSync(SCHEDULE) ? () => parseInt(readFileSync(SCHEDULE, 'latin1'), 10) / 1e6 : () => NaN;

let last = { wall: Date.now(), cpu: cpuMs() };
function tick() {
  const now = { wall: Date.now(), cpu: cpuMs() };
  if (now.wall - last.wall >= LEAST_MS)
    process.stderr.write(`\nstall ${last.wall} ${now.wall - last.wall} ${now.cpu - last.cpu}\n`);
  last = now;
}
if (isMainThread) setInterval(tick, 2).unref();
