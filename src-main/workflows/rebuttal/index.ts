export { readBoard, testsOf, type Board, type BoardCase, type BoardTest } from './board.ts';
export { checkRebuttals, type CaseFault } from './check.ts';
export {
  checkBeforeAccepting,
  checkUnedited,
  decisionsOnRebuttal,
  decisionsOnTests,
  decisionsToClose,
  decisionsToReopen,
  leftUndecided,
  TEST_ACTIONS,
  type TestAction,
} from './curate.ts';
export type { Flag } from './flags.ts';
export { journalRelease, makePacket } from './packet/packet.ts';
export { tryDrafts, type DraftResult } from './packet/try-drafts.ts';
export { releaseShownPacket } from './packet/release-packet.ts';
export { checkIsFree, writePacket } from './packet/write-packet.ts';
export { addSubmission, addTypedTest, type Intake, type TypedTest } from './proposals/intake.ts';
export type { TestStatus } from './standing.ts';
export { DEFAULT_SECONDS, DEFAULT_SEED, LONGEST_SEARCH_SECONDS, suggestTests } from './suggest/suggest.ts';
