import { setImmediate } from 'node:timers/promises';

const TURN_MS = 10;

let lastTurn: Promise<void> = Promise.resolve();

/** Gives each caller a round of the event loop to itself. With `setImmediate`, all that wait would run at one stretch. */
export function nextTurn(): Promise<void> {
  return (lastTurn = lastTurn.then(() => setImmediate()));
}

/** Gives a function that lets other work run, if it has not done so for a few milliseconds. */
function turns(): () => Promise<void> {
  let turnEndsMs = 0;
  return async () => {
    if (performance.now() <= turnEndsMs) return;
    await nextTurn();
    turnEndsMs = performance.now() + TURN_MS;
  };
}

/** Calls `work` on each item in order. Every few milliseconds it lets other work run, such as the window that shares this thread. */
export async function forEachInTurns<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<void> | void,
): Promise<void> {
  const endTurnIfDue = turns();
  for (const item of items) {
    await endTurnIfDue();
    await work(item);
  }
}

/** Like `flatMap`, but in turns. */
export async function flatMapInTurns<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => readonly Result[],
): Promise<Result[]> {
  const results: Result[] = [];
  await forEachInTurns(items, (item) => void results.push(...map(item)));
  return results;
}

/** Work that may be paused at each `yield`. */
export type Steps<Result> = Generator<void, Result, void>;

export function finishAtOnce<Result>(steps: Steps<Result>): Result {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

export async function finishInTurns<Result>(steps: Steps<Result>): Promise<Result> {
  const endTurnIfDue = turns();
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await endTurnIfDue();
  }
}
