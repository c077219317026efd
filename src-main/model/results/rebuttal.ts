import { canonicalJson, type Hash } from '../../lib/index.ts';
import { readJson, type Blobs } from '../content/blobs.ts';
import type { TreeFile } from '../content/tree.ts';

/** A proposed test, with nothing of who sent it. Only a suite's file keeps its name, which test runners go by. */
export type AdversarialTest =
  /** With no expected output, the reference gives it. */
  | { kind: 'io'; input: Hash; expected: Hash | null }
  | { kind: 'script'; script: Hash; data: TreeFile[] }
  | { kind: 'suite'; file: TreeFile; data: TreeFile[] };

/** What an adversarial test showed on the reference. */
export interface AdversarialTrial {
  /** `malformed`: the case's validator refuses the input. */
  status: 'valid' | 'fails-reference' | 'flaky' | 'malformed';
  message: string | null;
  /** The output that an input must give. */
  expected: Hash | null;
  /** What a suite's file must report as passed. */
  ids: string[];
  /** What the reference printed when it failed. */
  output: Hash | null;
  /** It fails on a reference that differs only by blank lines. */
  dependsOnText: boolean;
  /** The most that the reference needed of the time limit, from 0 to 1. */
  shareOfLimit: number;
}

/** A test is known by this hash, and since it is the hash of a blob, a decision keeps the test that it is about. */
export function storeAdversarialTest(blobs: Blobs, test: AdversarialTest): Hash {
  return blobs.put(canonicalJson(test));
}

export function loadAdversarialTest(blobs: Blobs, hash: Hash): AdversarialTest {
  return readJson(blobs, hash) as AdversarialTest;
}

/** The input, the script or the suite's file. */
export function mainBlobOf(test: AdversarialTest): Hash {
  if (test.kind === 'io') return test.input;
  return test.kind === 'script' ? test.script : test.file.blob;
}
