import type { Scope } from '../folder/index.ts';
import { InputError } from '../lib/index.ts';
import type { Decision, JournalEntry, Roster } from '../model/index.ts';
import { Store } from '../store/index.ts';
import { CompetitionView } from './competition-view.ts';
import { readFolder } from './reading.ts';
import { appealsToCome } from './results/appeal-caveats.ts';
import { afterCheck } from './reviewer.ts';

/** `folder`: the files were read again. `results`: something was stored. `progress`: a run moved on. */
export type CompetitionEvent = 'folder' | 'results' | 'progress';

// The store is polled: another process may be judging or deciding, and SQLite announces no change.
const POLL_MS = 1000;

/** A view that follows the folder and the store, takes decisions, and tells its listeners what changed. */
export class LiveCompetition extends CompetitionView {
  private readonly listeners = new Set<(change: CompetitionEvent) => void>();
  private readonly poll: NodeJS.Timeout;
  private toldRevision: string;
  private appealsWere: string | undefined;

  protected constructor(folder: string, read: typeof readFolder) {
    const store = new Store(folder);
    super(store, () => read(folder, store));
    this.toldRevision = this.store.connection.revision();
    this.poll = setInterval(() => {
      if (this.store.connection.revision() !== this.toldRevision) this.tell('results');
      this.noticeAppeals().catch(() => undefined);
    }, POLL_MS).unref();
  }

  /** The end of appeals, or one in the inbox, changes a ranking with no fact changed. A new reading renews all that is cached. */
  private async noticeAppeals(): Promise<void> {
    if (this.lastReading === null) return;
    const before = this.appealsWere;
    this.appealsWere = appealsToCome(this.store, this.lastReading.reading.roster.rules)?.code ?? 'none';
    if (before !== undefined && before !== this.appealsWere) await this.refresh();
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

  /** For work that has changed the folder and need not wait for it to be read again. */
  markFolderChanged(): void {
    this.lastFolder = null;
    this.tell('folder');
  }

  /** A fresh reading of a part of the folder, whose cost does not grow with the rest. Its snapshot has no results. */
  about(scope: Scope): CompetitionView {
    return new CompetitionView(this.store, () => readFolder(this.folder, this.store, scope), scope);
  }

  /** Writes decisions into the journal, all or none. */
  decide(decisions: readonly Decision[], { who, why }: { who: string; why: string }): JournalEntry[] {
    if (why.trim() === '') throw new InputError('A decision needs a reason.', 'Say why.');
    const when = new Date().toISOString();
    const entries = afterCheck(
      (reviewer) => reviewer.checkDecisions?.(decisions),
      () => this.store.journal.append(decisions.map((decision) => ({ who, when, why: why.trim(), decision }))),
    );
    this.tell('results');
    return entries;
  }

  /** Returns a function that stops listening. */
  onChange(listener: (change: CompetitionEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  tell(change: CompetitionEvent): void {
    if (change === 'results') this.toldRevision = this.store.connection.revision();
    for (const listener of this.listeners) listener(change);
  }

  async close(): Promise<void> {
    await this.lastFolder?.catch(() => undefined);
    clearInterval(this.poll);
    this.listeners.clear();
    this.store.close();
  }
}
