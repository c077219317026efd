export { Activities } from './activities.ts';
export { buildTree, CANNOT_UNPACK } from './build/build-tree.ts';
export { allowsCompilerCache, runTrialWithCompilerCache, tryAsItStands } from './build/compiler-cache.ts';
export type { CalibratedCase, Context, NativeSamples, PreparedCase } from './context.ts';
export { LIMIT_FUNCTION } from './driver/drive-batch.ts';
export { driveSteps, inputStep, NO_FIXTURES } from './driver/drive-steps.ts';
export type { StepRun } from './driver/step.ts';
export { buildsOnDisk } from './environment/builder.ts';
export { hadMemoryKillOnDisk } from './environment/memory-kills.ts';
export { checkRun, LAST_PLAIN_STATUS, SKIPPED, WHOLE_SUITE } from './expectation/check-run.ts';
export {
  expectationOf,
  observedRun,
  observeTests,
  type ObservedRun,
  type ObservedTest,
} from './expectation/learn-expectation.ts';
export { expectedTests, pairTests, type ExpectedTest } from './expectation/pair-tests.ts';
export { nameOf, stableNameOf } from './expectation/test-ids.ts';
export { buildKey, calibrationKey, environmentKey, environmentOf, suiteKey, testingKey } from './keys.ts';
export { LIVE_LOGS_FOLDER, sweepLiveLogs, withLog } from './log-writer.ts';
export {
  emulating,
  inNativeImage,
  nativeImageNeededBy,
  nativeImageOf,
  offerNativeCompilers,
  provenImageOf,
  usesNativeCompilers,
  withProvenCompilers,
} from './native/native-compilers.ts';
export { imageNeededBy, loadTestSets, prepareCase } from './prepare-case.ts';
export { referenceTree } from './reference-tree.ts';
export { asOrganizerFault, retrying } from './retry/faults.ts';
export { pickRun } from './retry/first-tries.ts';
export { redoneAfterPause } from './retry/pauses.ts';
export { MODEL_WAIT_SECONDS, RETRY_POLICY } from './retry/policy.ts';
export { recordTry, runTries, type TryContext, type TryState } from './retry/run-tries.ts';
export { runSandboxTries } from './retry/sandbox-tries.ts';
export { hadItsTime, OVERLOADED, Starved } from './retry/starvation.ts';
export { refuseFailureUnderLoad, weighFailedStep } from './retry/starved-failures.ts';
export { failureOfTrial, runTrialWithReruns, showsCrash } from './retry/trial-reruns.ts';
export { ScriptFault } from './tests/case-script.ts';
export { checkAnswers, findCheckerFault } from './tests/checker.ts';
export { runOneSuite, runOneTest, type SingleRun } from './tests/run-singly.ts';
export { fixturesOf, runTests, type TestPlan } from './tests/run-tests.ts';
export { mayPass, resultOf } from './tests/test-results.ts';
export { testBlobs } from './tests/test-blobs.ts';
export { findRefusals, validateInputs } from './tests/validator.ts';
export { usesSuiteCommand } from './trial.ts';
export { describeExit, withWorkbench, type Workbench } from './workbench.ts';
