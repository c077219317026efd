import { setImmediate } from 'node:timers/promises';
import type { Spend } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';

const TURN_MS = 10;

/** Limits the bytes and the time for reading one build's artifacts. Other teams' work gets its turn between the steps. */
export function allowance(mostMib: number, seconds: number, signal?: AbortSignal): Spend {
  let turnMs = performance.now();
  const deadlineMs = turnMs + seconds * 1000;
  let spentBytes = 0;
  return async (bytes) => {
    spentBytes += bytes;
    if (spentBytes > mostMib * MIB) throw new Error(`the artifacts unpack to more than the limit of ${mostMib} MiB`);
    if (performance.now() > deadlineMs) throw new Error(`the artifacts take more than ${seconds} s to read`);
    signal?.throwIfAborted();
    if (performance.now() - turnMs < TURN_MS) return;
    await setImmediate();
    turnMs = performance.now();
  };
}
