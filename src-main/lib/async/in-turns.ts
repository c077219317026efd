import { setImmediate } from 'node:timers/promises';

const TURN_MS = 10;

/** Like `flatMap`, but every few milliseconds it lets other work run, such as the window that shares this thread. */
export async function flatMapInTurns<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => readonly Result[],
): Promise<Result[]> {
  const results: Result[] = [];
  let turnEndsMs = 0;
  for (const item of items) {
    if (performance.now() > turnEndsMs) {
      await setImmediate();
      turnEndsMs = performance.now() + TURN_MS;
    }
    results.push(...map(item));
  }
  return results;
}
