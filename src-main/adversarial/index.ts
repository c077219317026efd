export { Baseline, runCodeTest, type CodeTest } from './code-tests.ts';
export {
  failureToAnswer,
  feed,
  feedApart,
  findRefusals,
  judgeAnswers,
  RebuildFailed,
  TEST_NAME,
  withBuilt,
} from './input-tests.ts';
export { runAdversarialTests, type ArmedTest } from './run-on-patch.ts';
export { tryCode, tryInputs } from './try-on-reference.ts';
