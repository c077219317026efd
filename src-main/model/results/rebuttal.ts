import { canonicalJson, type Hash } from '../../lib/index.ts';
import { readJson, type Blobs } from '../content/blobs.ts';
import type { EarlierTry } from '../facts/trial.ts';
import type { ReferenceRun } from '../settings/reference-run.ts';
import type { AdversarialTest } from '../test-kinds/table.ts';

/** What an adversarial test showed on the reference. */
export interface AdversarialTrial {
  /** `malformed`: the case's validator refuses the input. */
  status: 'valid' | 'fails-reference' | 'flaky' | 'malformed';
  message: string | null;
  /** The output that an input must give. */
  expected: Hash | null;
  /** What a suite's file must report as passed. */
  ids: string[];
  /** What else a suite's file did on the reference. */
  referenceRun?: ReferenceRun;
  /** What the reference printed when it failed. */
  output: Hash | null;
  /** It fails on a reference that differs only by blank lines. */
  dependsOnText: boolean;
  /** The largest share of the time limit that the reference needed, from 0 to 1. */
  shareOfLimit: number;
  /** The runs on the reference that the retry policy repeated. */
  tries?: EarlierTry[];
}

/** The hash identifies the test. The blob outlives the team's file, so a decision can always show its test. */
export function storeAdversarialTest(blobs: Blobs, test: AdversarialTest): Hash {
  return blobs.put(canonicalJson(test));
}

export function loadAdversarialTest(blobs: Blobs, hash: Hash): AdversarialTest {
  return readJson(blobs, hash) as AdversarialTest;
}
