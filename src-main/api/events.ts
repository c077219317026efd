import type { Problem } from '../model/errors.ts';
import type { RunProgress } from '../model/progress.ts';
import type { SessionState } from './session.ts';

/** What the main process tells every open page. */
export type ConsoleEvent =
  | { kind: 'changed'; state: SessionState }
  | { kind: 'progress'; progress: RunProgress | null }
  | { kind: 'finished'; message: string; seconds: number }
  | { kind: 'problem'; problem: Problem }
  /** An item of the native menu was chosen. */
  | { kind: 'command'; id: string };

/** Calls `work` once, a little after the first of any number of requests. */
export function throttle(work: () => void, milliseconds: number): () => void {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      work();
    }, milliseconds).unref();
  };
}
