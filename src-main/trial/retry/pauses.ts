import { performance } from 'node:perf_hooks';
import type { EarlierTry } from '../../model/index.ts';
import { runTries, type TryContext } from './run-tries.ts';

const POLL_MS = 500;

/** The shortest delay that counts as a pause. A shorter delay may be just a busy machine. */
const PAUSE_SECONDS = 3;

let resumptions = 0;
const countResumption = (): void => void (resumptions += 1);

/**
 * Measures the judge's longest pause, in seconds, until the returned function is called. This uses the wall clock, since
 * monotonic clocks stop while a machine sleeps. A timer is also late when the judge itself is busy, which is no pause.
 * So time in which the event loop was at work does not count, unless the process was resumed after Ctrl-Z.
 */
function watchPauses(): () => number {
  if (!process.listeners('SIGCONT').includes(countResumption)) process.on('SIGCONT', countResumption);
  const read = (): { atMs: number; busyMs: number } => ({
    atMs: Date.now(),
    busyMs: performance.eventLoopUtilization().active,
  });
  const resumedBefore = resumptions;
  let [last, longestMs, longestIdleMs] = [read(), 0, 0];
  const poll = (): void => {
    const now = read();
    const lateMs = now.atMs - last.atMs - POLL_MS;
    longestMs = Math.max(longestMs, lateMs);
    longestIdleMs = Math.max(longestIdleMs, lateMs - (now.busyMs - last.busyMs));
    last = now;
  };
  const timer = setInterval(poll, POLL_MS);
  return () => {
    clearInterval(timer);
    poll();
    return (resumptions > resumedBefore ? longestMs : longestIdleMs) / 1000;
  };
}

/**
 * Does the work once. The work may itself try a test again that the pause made time out, and then end well. So its own
 * tries are passed on only at the end, and after a pause as tries in doubt.
 */
async function tryWatched<Outer extends TryContext, Result>(
  context: Outer,
  work: (context: Outer) => Promise<Result>,
): Promise<{ result: Result; pauseSeconds: number }> {
  const tries: EarlierTry[] = [];
  const endWatch = watchPauses();
  const [outcome] = await Promise.allSettled([work({ ...context, onTry: (earlier) => void tries.push(earlier) })]);
  const pauseSeconds = endWatch();
  for (const earlier of tries)
    context.onTry?.(pauseSeconds < PAUSE_SECONDS || earlier.isVoid ? earlier : { ...earlier, isInDoubt: true });
  if (outcome.status === 'rejected') throw outcome.reason;
  return { result: outcome.value, pauseSeconds };
}

/**
 * Time limits keep running through Ctrl-Z, a closed laptop or a paused machine. So work is repeated if a pause may have
 * spoilt its result. `findSpoilt` gives what to store of such a result, and otherwise null.
 */
export async function redoneAfterPause<Outer extends TryContext, Result>(
  context: Outer,
  work: (context: Outer) => Promise<Result>,
  findSpoilt: (
    result: Result,
    pauseSeconds: number,
  ) => Partial<Pick<EarlierTry, 'cause' | 'trial' | 'log' | 'test'>> | null,
): Promise<Result> {
  const { result } = await runTries(context, () => tryWatched(context, work), {
    inResult: ({ result, pauseSeconds }) => {
      const spoilt = pauseSeconds < PAUSE_SECONDS ? null : findSpoilt(result, pauseSeconds);
      const message = `The judge was paused for ${Math.round(pauseSeconds)} s. Keep its machine awake during a run.`;
      return spoilt && { cause: 'pause', failure: { reason: 'judge-paused', message }, ...spoilt };
    },
  });
  return result;
}
