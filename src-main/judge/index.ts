export { AdversarialJudge } from './adversarial-judge.ts';
export { prepareRuntimes } from './agents/prepare-runtimes.ts';
export { attemptFailureOf } from './attempt.ts';
export { isSound, judgePairs, type Settled } from './judge-pairs.ts';
export { isCurrent, listPairs, offersOf, pairKey, pairLister, selects, type Pair, type Selection } from './pairs.ts';
export { cpusPerSlot } from './queue/timed-agents.ts';
export { Session, type SessionOptions } from './session.ts';
