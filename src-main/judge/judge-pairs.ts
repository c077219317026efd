import { setImmediate } from 'node:timers/promises';
import { groupBy, settleAll, type Hash } from '../lib/index.ts';
import {
  isBroken,
  isInterruption,
  parseArchitecture,
  type Attempt,
  type AttemptFailure,
  type Purpose,
} from '../model/index.ts';
import { emulating, environmentKey, type CalibratedCase } from '../trial/index.ts';
import { attemptFailureOf, runAttempt } from './attempt.ts';
import { isCurrent, type Pair } from './pairs.ts';
import { priorityOf } from './queue/priority.ts';
import type { Session } from './session.ts';
import { cacheUseOf } from './work-cache.ts';

const CASES_STARTED_AT_ONCE = 5;
const RECHECKED = 'A rerun for `rerun_share` checks native compilers against emulation.';

export interface JudgingRequest {
  pairs: readonly Pair[];
  purpose: Purpose;
  /** Judges again what is already judged, without the cache. */
  rerun: boolean;
  /** Cancels one pair; it must abort with the session's signal too. */
  signalFor?: (pair: Pair) => AbortSignal;
  onSettled: (settled: Settled) => void;
}

export type Settled = { pair: Pair } &
  /** `replaced` is the verdict that still held, if this attempt now counts in its place. */
  (
    | { how: 'judged'; attempt: Attempt; replaced: Attempt | null }
    /** The stored attempt still holds. `mishap` kept the case from being prepared now, which costs no verdict. */
    | { how: 'up-to-date'; attempt: Attempt; mishap: AttemptFailure | null }
    | { how: 'void' }
  );

type Readiness = { calibrated: CalibratedCase; environment: Hash } | { error: unknown };

/** Whether the attempt is a verdict on the case and the entry as they are now. */
export function isSound(attempt: Attempt | null, pair: Pair): attempt is Attempt {
  return attempt !== null && isCurrent(pair, attempt) && !isInterruption(attempt.facts.mishap?.kind);
}

async function judgePair(
  session: Session,
  request: JudgingRequest,
  pair: Pair,
  ready: Readiness,
  priority: number,
): Promise<Settled> {
  const { attempts } = session.store;
  const { purpose, rerun } = request;
  const [team, caseId] = [pair.entry.team, pair.case.id];
  const environment = 'calibrated' in ready ? ready.environment : null;
  const stored = purpose === 'official' ? attempts.selectedFor(team, caseId) : null;
  if (isSound(stored, pair) && ('error' in ready || (!rerun && stored.environment === environment))) {
    return {
      pair,
      how: 'up-to-date',
      attempt: stored,
      mishap: 'error' in ready ? attemptFailureOf(ready.error, session.signal) : null,
    };
  }
  const signal = request.signalFor?.(pair) ?? session.signal;
  const slot = { priority, signal, runsAgent: pair.offer.kind === 'agent' };
  return session.inSlot({ kind: 'attempt', case: caseId, team }, slot, async (context) => {
    const facts = await runAttempt({
      ...context,
      rules: session.rules,
      pair,
      purpose,
      calibrated: () => {
        if ('error' in ready) throw ready.error;
        return purpose === 'recheck' ? emulating(ready.calibrated, RECHECKED) : ready.calibrated;
      },
      ...cacheUseOf(purpose, rerun, stored),
    });
    const attempt = {
      track: pair.track.id,
      team,
      case: caseId,
      purpose,
      caseVersion: isBroken(pair.case) ? pair.inputs : pair.case.hash,
      entryVersion: pair.entry.hash,
      inputs: pair.inputs,
      environment,
      finishedAt: new Date().toISOString(),
      facts,
    };
    // A rerun that was interrupted leaves the verdict that there was.
    const counts = purpose === 'official' && !(isInterruption(facts.mishap?.kind) && isSound(stored, pair));
    const replaced = counts && isSound(stored, pair) ? stored : null;
    return { pair, how: 'judged', attempt: attempts.add(attempt, { counts }), replaced };
  });
}

async function judgeCase(
  session: Session,
  request: JudgingRequest,
  pairs: readonly Pair[],
  priority: number,
  caseCount: number,
): Promise<void> {
  const [first] = pairs;
  if (first === undefined) return;
  const official = request.purpose === 'official' || request.purpose === 'validation';
  const ready: Readiness = await session
    .prepare(first.case, first.track, priority)
    .then((prepared) => session.calibrate(prepared, { priority, official }))
    .then((calibrated) => ({ calibrated, environment: environmentKey(calibrated) }))
    .catch((error: unknown) => ({ error }));
  const isVoid = 'calibrated' in ready && ready.calibrated.calibration.passesAsItStands;
  const place = 'calibrated' in ready ? priorityOf(ready.calibrated.calibration, priority, caseCount) : priority;
  // Rotate the teams, so that the same team is not first on every case.
  const turn = priority % pairs.length;
  await settleAll(
    [...pairs.slice(turn), ...pairs.slice(0, turn)].map(async (pair) => {
      request.onSettled(isVoid ? { pair, how: 'void' } : await judgePair(session, request, pair, ready, place));
    }),
  );
}

function isLikelyEmulated([first]: readonly Pair[]): boolean {
  const arch = first === undefined || isBroken(first.case) ? undefined : first.case.settings.arch;
  return arch !== undefined && arch !== parseArchitecture(process.arch);
}

/** Judges the pairs case by case, so that every team gets on alike, with the quick cases first. */
export async function judgePairs(session: Session, request: JudgingRequest): Promise<void> {
  const byCase = [...groupBy(request.pairs, (pair) => pair.case.id).values()];
  byCase.sort((a, b) => Number(isLikelyEmulated(a)) - Number(isLikelyEmulated(b)));
  const started: Promise<void>[] = [];
  for (const [priority, pairs] of byCase.entries()) {
    // A case reads its tests as it starts, and the window may share this thread.
    if (priority % CASES_STARTED_AT_ONCE === 0) await setImmediate();
    const judging = judgeCase(session, request, pairs, priority, byCase.length);
    // An error is thrown below, once all cases have ended.
    judging.catch(() => undefined);
    started.push(judging);
  }
  await settleAll(started);
}
