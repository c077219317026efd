import type { Hash } from '../../lib/index.ts';

/** The failure categories of the Build-Bench paper. */
export type FailureCategory = 'preparation' | 'compilation' | 'test' | 'packaging' | 'environment';

/** Why a build failed, as far as its log shows. */
export interface BuildError {
  text: string;
  /** Null if no line says it, as when the build ran into a limit. */
  line: number | null;
  /** Null unless debhelper or rpmbuild announced the step. */
  stage: Exclude<FailureCategory, 'environment'> | null;
  category: FailureCategory | null;
}

export type QualificationResult =
  'fails-as-recorded' | 'fails-otherwise' | 'fails-for-environment' | 'flaky' | 'builds' | 'cannot-tell' | 'no-record';

interface UnpatchedBuild {
  log: Hash;
  /** Null if it built. */
  error: BuildError | null;
}

/** How a case's unpatched build compares with its failure.log. */
export interface Qualification {
  result: QualificationResult;
  /** The result and its grounds, as a sentence. */
  message: string;
  /** That of the recorded error, or else of the observed one. */
  category: FailureCategory | null;
  recorded: BuildError | null;
  /** The error of the first try that failed. */
  observed: BuildError | null;
  tries: UnpatchedBuild[];
}
