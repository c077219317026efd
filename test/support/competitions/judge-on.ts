import type { Competition } from '../../../src-main/competition/competition.ts';
import { judgePairs } from '../../../src-main/judge/judge-pairs.ts';
import { Session } from '../../../src-main/judge/session.ts';
import type { Runner } from '../../../src-main/sandbox/sandbox.ts';

/** Judges every pair on a runner that the test has changed, and closes it. */
export async function judgeOn(competition: Competition, runner: Runner) {
  const { roster, pairs } = await competition.reading();
  const { signal } = new AbortController();
  const session = new Session({ store: competition.store, runner, rules: roster.rules, signal });
  const request = { pairs, purpose: 'official', rerun: false, onSettled: () => undefined } as const;
  await judgePairs(session, request).finally(() => runner.close());
}
