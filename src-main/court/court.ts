import { resolve } from 'node:path';
import { readRules } from '../competition/read-rules.ts';
import type { Decision, JournalEntry } from '../model/decisions.ts';
import { InputError } from '../model/errors.ts';
import type { Roster } from '../model/roster.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { Verdict } from '../model/verdicts.ts';
import { judgeSnapshot } from '../scoring/verdicts.ts';
import type { BlobStore } from '../store/blob-store.ts';
import { Store } from '../store/store.ts';
import { choosingEntries, interpretFolder, readFolder, type FolderContent, type Reading } from './reading.ts';
import { Runs } from './runs.ts';
import { takeSnapshot } from './take-snapshot.ts';

/** `folder`: the files were read again. `results`: something was stored. `progress`: a run moved on. */
export type Change = 'folder' | 'results' | 'progress';

// Another process may be judging or deciding, and SQLite tells nobody.
const POLL_MS = 1000;

/** An open competition: what the console and the command line both work on. */
export class Court {
  readonly folder: string;
  readonly store: Store;
  readonly blobs: BlobStore;
  readonly runs: Runs;
  private readonly listeners = new Set<(change: Change) => void>();
  private readonly otherWork = new Map<AbortController, Promise<unknown>>();
  private readonly poll: NodeJS.Timeout;
  private toldRevision: string;
  private lastFolder: Promise<FolderContent> | null = null;
  private lastReading: { key: string; reading: Reading } | null = null;
  private lastSnapshot: { reading: Reading; revision: string; snapshot: Snapshot } | null = null;
  private readonly verdictsOf = new WeakMap<Snapshot, Verdict[]>();

  /** Leaves no trace in a folder that is not a competition. */
  static open(folder: string): Court {
    readRules(resolve(folder));
    return new Court(resolve(folder));
  }

  private constructor(folder: string) {
    this.folder = folder;
    this.store = new Store(folder);
    this.blobs = this.store.blobs;
    this.runs = new Runs(this);
    this.toldRevision = this.store.connection.revision();
    this.poll = setInterval(() => {
      if (this.store.connection.revision() !== this.toldRevision) this.tell('results');
    }, POLL_MS).unref();
  }

  /** The same object until the folder is read again, or a decision changes what is judged. */
  async reading(): Promise<Reading> {
    this.lastFolder ??= readFolder(this.folder, this.blobs);
    const folder = await this.lastFolder;
    const choices = choosingEntries(this.store.journal.all());
    const key = choices.map(({ id }) => id).join();
    if (this.lastReading?.reading.folder !== folder || this.lastReading.key !== key) {
      this.lastReading = { key, reading: interpretFolder(this.store, folder, choices) };
    }
    return this.lastReading.reading;
  }

  async roster(): Promise<Roster> {
    return (await this.reading()).roster;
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

  /** The same object until something changes, so that what is derived from it can be kept in a WeakMap. */
  async snapshot(): Promise<Snapshot> {
    const reading = await this.reading();
    const revision = this.store.connection.revision();
    if (this.lastSnapshot?.reading !== reading || this.lastSnapshot.revision !== revision) {
      this.lastSnapshot = { reading, revision, snapshot: takeSnapshot(this.store, reading) };
    }
    return this.lastSnapshot.snapshot;
  }

  /** One for each of the snapshot's results, in the same order. */
  async verdicts(of?: Snapshot): Promise<Verdict[]> {
    const snapshot = of ?? (await this.snapshot());
    const verdicts = this.verdictsOf.get(snapshot) ?? judgeSnapshot(snapshot);
    this.verdictsOf.set(snapshot, verdicts);
    return verdicts;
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
