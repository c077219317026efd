import { resolve } from 'node:path';
import { readRules } from '../competition/read-rules.ts';
import type { Decision, JournalEntry } from '../model/decisions.ts';
import { InputError } from '../model/errors.ts';
import type { Roster } from '../model/roster.ts';
import { Store } from '../store/store.ts';
import { Docket } from './docket.ts';
import { readFolder } from './reading.ts';
import { Runs } from './runs.ts';

/** `folder`: the files were read again. `results`: something was stored. `progress`: a run moved on. */
export type Change = 'folder' | 'results' | 'progress';

// Another process may be judging or deciding, and SQLite tells nobody.
const POLL_MS = 1000;

/** An open competition: what the console and the command line both work on. */
export class Court extends Docket {
  readonly folder: string;
  readonly runs: Runs;
  private readonly listeners = new Set<(change: Change) => void>();
  private readonly otherWork = new Map<AbortController, Promise<unknown>>();
  private readonly poll: NodeJS.Timeout;
  private toldRevision: string;

  /** Leaves no trace in a folder that is not a competition. */
  static open(folder: string, read = readFolder): Court {
    readRules(resolve(folder));
    return new Court(resolve(folder), read);
  }

  private constructor(folder: string, read: typeof readFolder) {
    const store = new Store(folder);
    super(store, () => read(folder, store.blobs));
    this.folder = folder;
    this.runs = new Runs(this);
    this.toldRevision = this.store.connection.revision();
    this.poll = setInterval(() => {
      if (this.store.connection.revision() !== this.toldRevision) this.tell('results');
    }, POLL_MS).unref();
  }

  /** Reads the folder again. */
  async refresh(): Promise<Roster> {
    this.lastFolder = null;
    try {
      return await this.roster();
    } finally {
      this.tell('folder');
    }
  }

  /** Writes decisions into the journal, all or none. */
  decide(decisions: readonly Decision[], { who, why }: { who: string; why: string }): JournalEntry[] {
    if (why.trim() === '') throw new InputError('A decision needs a reason.', 'Say why.');
    const when = new Date().toISOString();
    const entries = this.store.journal.append(decisions.map((decision) => ({ who, when, why: why.trim(), decision })));
    this.tell('results');
    return entries;
  }

  /** Returns the way to stop listening. */
  onChange(listener: (change: Change) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  tell(change: Change): void {
    if (change === 'results') this.toldRevision = this.store.connection.revision();
    for (const listener of this.listeners) listener(change);
  }

  /** For work that nobody waits for: closing aborts it, and waits until it has left the store. */
  untilClosed(controller: AbortController, work: Promise<unknown>): void {
    this.otherWork.set(
      controller,
      work.finally(() => this.otherWork.delete(controller)),
    );
  }

  /** Cancels what is running and waits for it to be recorded. */
  async close(): Promise<void> {
    for (const controller of this.otherWork.keys()) controller.abort();
    await Promise.allSettled(this.otherWork.values());
    await this.runs.stop();
    await this.lastFolder?.catch(() => undefined);
    clearInterval(this.poll);
    this.listeners.clear();
    this.store.close();
  }
}
