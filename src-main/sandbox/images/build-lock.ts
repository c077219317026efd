import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, hashBytes } from '../../lib/index.ts';
import { judgeState, ownLabels, parseLabels } from '../ownership.ts';
import type { ImageRequest } from '../sandbox.ts';

const POLL_MS = 250;
const WRITING_MS = 5000;

function isHeld(path: string): boolean {
  try {
    const labels = parseLabels(readFileSync(path, 'utf8'));
    return labels === null ? Date.now() - statSync(path).mtimeMs < WRITING_MS : judgeState(labels) === 'alive';
  } catch (error) {
    // Just released: nothing is left to take over.
    if (codeOf(error) === 'ENOENT') return true;
    throw error;
  }
}

/**
 * Lets one process at a time make an image. The lock only saves work: two builds at once would both give a sound image.
 */
export async function withBuildLock<Value>(
  folder: string,
  key: string,
  { onProgress, signal }: Pick<ImageRequest, 'onProgress' | 'signal'>,
  work: () => Promise<Value>,
): Promise<Value> {
  mkdirSync(folder, { recursive: true });
  const path = join(folder, `${hashBytes(key).slice(0, 24)}.lock`);
  for (let poll = 0; ; poll++) {
    signal.throwIfAborted();
    try {
      writeFileSync(path, JSON.stringify(ownLabels(key)), { flag: 'wx' });
      break;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
    if (!isHeld(path)) rmSync(path, { force: true });
    else if (poll === 0) onProgress('Waiting for another run that is making the same image');
    await sleep(POLL_MS);
  }
  try {
    return await work();
  } finally {
    rmSync(path, { force: true });
  }
}
