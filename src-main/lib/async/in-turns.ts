import { setImmediate } from 'node:timers/promises';

const TURN_MS = 10;

/** Calls `work` on each item in order. Every few milliseconds it lets other work run, such as the window that shares this thread. */
export async function forEachInTurns<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<void> | void,
): Promise<void> {
  let turnEndsMs = 0;
  for (const item of items) {
    if (performance.now() > turnEndsMs) {
      await setImmediate();
      turnEndsMs = performance.now() + TURN_MS;
    }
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
