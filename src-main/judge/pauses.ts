const LOOK_MS = 500;

/**
 * Also gives the longest time for which the judge stood still meanwhile: Ctrl-Z, a closed laptop, a paused machine.
 * It goes by the wall clock, since the others stop with the machine.
 */
export async function noticingPauses<Result>(
  work: () => Promise<Result>,
): Promise<{ result: Result; pauseSeconds: number }> {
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
