import { messageOf } from '../lib/index.ts';

const REPEAT_MS = 30 * 60_000;

export interface WatchEvent {
  when: string;
  /** A `trouble` is for an organizer to mend. The rest is routine. */
  kind: 'taken' | 'refused' | 'waiting' | 'judged' | 'trouble';
  text: string;
}

/** What the watcher tells its organizer. */
export class WatchLog {
  private readonly toldAtMs = new Map<string, number>();
  private readonly onEvent: (event: WatchEvent) => void;

  constructor(onEvent: (event: WatchEvent) => void) {
    this.onEvent = onEvent;
  }

  tell(kind: WatchEvent['kind'], text: string): void {
    this.onEvent({ when: new Date().toISOString(), kind, text });
  }

  /** A trouble that lasts is told now and then, and not on every look. */
  trouble(text: string): void {
    const nowMs = performance.now();
    for (const [told, atMs] of this.toldAtMs) if (nowMs - atMs > REPEAT_MS) this.toldAtMs.delete(told);
    if (this.toldAtMs.has(text)) return;
    this.toldAtMs.set(text, nowMs);
    this.tell('trouble', text);
  }

  /** Nobody is there to start the watcher again, so a failure is told and stops nothing else. False if the work failed. */
  async guard(subject: string, work: () => unknown): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      this.trouble(`${subject}: ${messageOf(error)}`);
      return false;
    }
  }
}
