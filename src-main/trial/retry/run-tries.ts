import { setTimeout as sleep } from 'node:timers/promises';
import { OrganizerFault, type FaultReason } from '../../lib/index.ts';
import type { EarlierTry, RetryCause } from '../../model/index.ts';
import type { Context } from '../context.ts';
import { RETRY_POLICY } from './policy.ts';

export type TryContext = Pick<Context, 'signal' | 'alone' | 'onTry'>;

/** What was wrong with a try. */
export type Setback = Omit<EarlierTry, 'isVoid' | 'isInDoubt'>;

type Found = Setback | null | Promise<Setback | null>;

/** What the policy has granted so far. */
export interface TryState {
  /** Whether an earlier try ended for this cause. */
  follows: (cause: RetryCause) => boolean;
  /** Whether no further try will be granted for this cause. */
  isLastFor: (cause: RetryCause) => boolean;
  /** Whether this try is to have the engine to itself. */
  isAlone: () => boolean;
}

export function recordTry({ onTry }: Pick<Context, 'onTry'>, setback: Setback): void {
  const { isVoid, isInDoubt } = RETRY_POLICY[setback.cause];
  onTry?.({ ...setback, isVoid, ...(isInDoubt && { isInDoubt }) });
}

/**
 * The one loop that does work again. The caller only names what was wrong with a result or an error. The policy decides
 * whether there is another try and who is blamed after the last, and every try but the last goes to `onTry`.
 */
export async function runTries<Result>(
  context: TryContext,
  work: (turn: TryState) => Promise<Result>,
  find: { inResult?: (result: Result, turn: TryState) => Found; inError?: (error: unknown) => Found },
): Promise<Result> {
  const causes: RetryCause[] = [];
  const count = (cause: RetryCause): number => causes.filter((each) => each === cause).length;
  const turn: TryState = {
    follows: (cause) => count(cause) > 0,
    isLastFor: (cause) => count(cause) + 1 >= RETRY_POLICY[cause].tries,
    isAlone: () => causes.some((cause) => RETRY_POLICY[cause].goesAlone),
  };
  const once = async (): Promise<Result> =>
    context.alone && turn.isAlone() ? context.alone(() => work(turn)) : work(turn);
  for (;;) {
    const [outcome] = await Promise.allSettled([once()]);
    const hasResult = outcome.status === 'fulfilled';
    const end = (): Result => {
      if (hasResult) return outcome.value;
      throw outcome.reason;
    };
    if (context.signal.aborted) return end();
    const setback = await (hasResult ? find.inResult?.(outcome.value, turn) : find.inError?.(outcome.reason));
    if (!setback) return end();
    const { cause, failure } = setback;
    const { blame, goesAlone, waitMs } = RETRY_POLICY[cause];
    // Work that cannot ask for the engine, such as a feedback build, leaves that to the work around it.
    if (goesAlone && !context.alone) return end();
    if (turn.isLastFor(cause)) {
      if (blame === 'code' || cause === 'organizer-fault') return end();
      throw new OrganizerFault(failure.reason as FaultReason, failure.message);
    }
    recordTry(context, setback);
    if (waitMs) await sleep(waitMs[count(cause)], undefined, { signal: context.signal });
    causes.push(cause);
  }
}
