import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runnerImport } from 'vite';
import type * as judged from '../../support/competitions/judged-competition.ts';
import { serveFolder } from '../../support/served.ts';
import type { Figure } from '../row.ts';

const REPORT_PEAK = pathToFileURL(join(import.meta.dirname, 'report-peak.mjs')).href;

/** Through Vite, since the store finds its migrations with `import.meta.glob`. */
export async function loadJudged() {
  return (
    await runnerImport<typeof judged>(join(import.meta.dirname, '../../support/competitions/judged-competition.ts'))
  ).module;
}

export async function serveMeasured(folder: string) {
  const served = await serveFolder(folder, `${folder}-home`, { NODE_OPTIONS: `--import=${REPORT_PEAK}` });
  const stop = async () => {
    const peaks = [...(await served.stop()).stderr.matchAll(/^peak-kib (\d+)$/gm)];
    return { peakMb: (Number(peaks.at(-1)?.[1]) * 1024) / 1e6 };
  };
  return { ...served, stop };
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Takes turns, so that a change in the machine's load falls on both. Gives the median seconds of each. */
export async function inTurns<Side>(sides: Side[], rounds: number, secondsOf: (side: Side) => Promise<number>) {
  const samples = sides.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, side] of sides.entries()) samples[at].push(await secondsOf(side));
  }
  return samples.map(median);
}

export function spell(seconds: number) {
  return seconds < 1 ? `${Number((seconds * 1000).toPrecision(3))} ms` : `${seconds.toPrecision(3)} s`;
}

export function withinTwice(work: string, [small, large]: number[]): Figure {
  const reached = `${(large / small).toFixed(2)} times`;
  return {
    work,
    measured: `${spell(large)} against ${spell(small)}`,
    reached,
    target: 'within 2 times',
    met: large <= 2 * small,
  };
}
