const LOOK_MS = 500;
const RERUNS = 2;

/** A shorter one may be just a busy machine. */
export const PAUSE_SECONDS = 3;

/** Also gives the longest time for which the judge stood still. By the wall clock, since others stop with the machine. */
async function watching<Result>(work: () => Promise<Result>): Promise<{ result: Result; pauseSeconds: number }> {
  let [lastMs, longestMs] = [Date.now(), 0];
  const look = (): void => {
    longestMs = Math.max(longestMs, Date.now() - lastMs - LOOK_MS);
    lastMs = Date.now();
  };
  const timer = setInterval(look, LOOK_MS);
  try {
    const result = await work();
    look();
    return { result, pauseSeconds: longestMs / 1000 };
  } finally {
    clearInterval(timer);
  }
}

/** Time limits run on through Ctrl-Z, a closed laptop or a paused machine, so work that one may have spoilt is redone. */
export async function redoneAfterPause<Result>(
  work: () => Promise<Result>,
  isSpoilt: (result: Result, pauseSeconds: number) => boolean,
): Promise<Result> {
  for (let rerun = 0; ; rerun += 1) {
    const { result, pauseSeconds } = await watching(work);
    if (pauseSeconds < PAUSE_SECONDS || rerun === RERUNS || !isSpoilt(result, pauseSeconds)) return result;
  }
}
