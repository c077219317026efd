import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const SAMPLE_MS = 500;
const QUERY = ['--query-gpu=utilization.gpu', '--format=csv,noheader,nounits'];

export const GPU_METHOD = "nvidia-smi on the judge's machine: utilization of the granted devices, whoever used them";

/** How many of the first `gpus` devices, which are those that Docker grants, are busy. Null with no answer. */
export function busyGpus(answer: string, gpus: number): number | null {
  const percents = answer
    .trim()
    .split(/\s*\n\s*/)
    .slice(0, gpus);
  if (percents.length < gpus || !percents.every((percent) => /^\d+$/.test(percent))) return null;
  return percents.reduce((sum, percent) => sum + Number(percent), 0) / 100;
}

/** Seconds of a fully busy GPU until the signal. Null if any sample fails, since a gap would count as rest. */
export async function measureGpuSeconds(gpus: number, until: AbortSignal): Promise<number | null> {
  let seconds = 0;
  for (let lastMs = performance.now(); !until.aborted;) {
    await sleep(SAMPLE_MS, undefined, { signal: until }).catch(() => undefined);
    const nowMs = performance.now();
    const answer = await promisify(execFile)('nvidia-smi', QUERY, { timeout: 10_000 }).catch(() => null);
    const busy = answer && busyGpus(answer.stdout, gpus);
    if (busy === null) return null;
    seconds += (busy * (nowMs - lastMs)) / 1000;
    lastMs = nowMs;
  }
  return seconds;
}
