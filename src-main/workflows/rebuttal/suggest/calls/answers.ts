import type { Blobs, TestResult } from '../../../../model/index.ts';

export const RELATIVE_TOLERANCE = 1e-5;

/** A probe's answer for a call that threw, did not end, or returned something that no test can compare. */
export const NO_ANSWER = '!';

export const isFraction = (answer: string): boolean => /^-?\d+(\.\d+|(\.\d+)?e[-+]?\d+)$/i.test(answer);

export function toleranceOf(answer: string): number {
  return Number((RELATIVE_TOLERANCE * Math.max(1, Math.abs(Number(answer)))).toPrecision(1));
}

export function isSameAnswer(expected: string, actual: string): boolean {
  // Python's 1 and 1.0 are equal.
  const tolerance = isFraction(expected) ? toleranceOf(expected) : isFraction(actual) ? 0 : null;
  return tolerance === null ? expected === actual : Math.abs(Number(expected) - Number(actual)) <= tolerance;
}

/**
 * A probe fails with its answers in ASCII, one on a line. They come in hexadecimal, which no runner's report changes.
 * There are fewer answers than calls if the probe gave up, and null if it did not run.
 */
export function readAnswers(blobs: Blobs, results: readonly TestResult[]): string[] | null {
  for (const output of new Set(results.flatMap((result) => result.output ?? []))) {
    const hex = /patchcourt-answers:([0-9a-f]+):end/.exec(blobs.read(output).toString('latin1'))?.[1];
    if (hex !== undefined) return Buffer.from(hex, 'hex').toString('latin1').split('\n');
  }
  return null;
}
