export { runProbe } from './code-tests.ts';
export { failureToAnswer, feed, judgeAnswers, TEST_NAME } from './input-tests.ts';
export { runAdversarialTests, withTrial, type ValidatedTest } from './run-on-patch.ts';
export { doubtFrom, triesOf } from './tries.ts';
export { referenceJobs } from './reference/jobs.ts';
export { tryWithoutReference, type RunWithoutReference } from './try-without-reference.ts';
export { RebuildFailed, withBuilt } from './with-built.ts';
