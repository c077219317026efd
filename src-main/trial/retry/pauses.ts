const POLL_MS = 500;
const RERUNS = 2;

/** The shortest delay that counts as a pause. A shorter delay may be just a busy machine. */
export const PAUSE_SECONDS = 3;

/**
 * Does the work, and measures the judge's longest pause during it. This uses the wall clock, since monotonic clocks
 * stop while a machine sleeps.
 */
async function measuringPauses<Result>(work: () => Promise<Result>): Promise<{ result: Result; pauseSeconds: number }> {
  let [lastMs, longestMs] = [Date.now(), 0];
  const poll = (): void => {
    longestMs = Math.max(longestMs, Date.now() - lastMs - POLL_MS);
    lastMs = Date.now();
  };
  const timer = setInterval(poll, POLL_MS);
  try {
    const result = await work();
    poll();
    return { result, pauseSeconds: longestMs / 1000 };
  } finally {
    clearInterval(timer);
  }
}

/**
 * Time limits keep running through Ctrl-Z, a closed laptop or a paused machine. So work is repeated if a pause may have
 * spoilt its result.
 */
export async function redoneAfterPause<Result>(
  work: () => Promise<Result>,
  isSpoilt: (result: Result, pauseSeconds: number) => boolean,
): Promise<Result> {
  for (let rerun = 0; ; rerun += 1) {
    const { result, pauseSeconds } = await measuringPauses(work);
    if (pauseSeconds < PAUSE_SECONDS || rerun === RERUNS || !isSpoilt(result, pauseSeconds)) return result;
  }
}
