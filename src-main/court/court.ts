import { resolve } from 'node:path';
import { readRoster } from '../competition/read-roster.ts';
import { readRules } from '../competition/read-rules.ts';
import { listPairs, type Pair } from '../judge/pairs.ts';
import type { Decision, JournalEntry } from '../model/decisions.ts';
import { InputError } from '../model/errors.ts';
import type { Roster } from '../model/roster.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { Verdict } from '../model/verdicts.ts';
import { judgeSnapshot } from '../scoring/verdicts.ts';
import type { BlobStore } from '../store/blob-store.ts';
import { Store } from '../store/store.ts';
import { Runs } from './runs.ts';
import { takeSnapshot } from './take-snapshot.ts';

/** `folder`: the files were read again. `results`: something was stored. `progress`: a run moved on. */
export type Change = 'folder' | 'results' | 'progress';

/** The folder as it was last read. */
export interface Reading {
  roster: Roster;
  pairs: Pair[];
}

// Another process may be judging or deciding, and SQLite tells nobody.
const POLL_MS = 1000;

/** An open competition: what the console and the command line both work on. */
export class Court {
  readonly folder: string;
  readonly store: Store;
  readonly blobs: BlobStore;
  readonly runs: Runs;
  private readonly listeners = new Set<(change: Change) => void>();
  private readonly poll: NodeJS.Timeout;
  private toldRevision: string;
  private lastReading: Promise<Reading> | null = null;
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

  reading(): Promise<Reading> {
    this.lastReading ??= readRoster(this.folder, this.blobs).then((roster) => ({ roster, pairs: listPairs(roster) }));
    return this.lastReading;
  }

  async roster(): Promise<Roster> {
    return (await this.reading()).roster;
  }

  /** Reads the folder again. */
  async refresh(): Promise<Roster> {
    this.lastReading = null;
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

  /** Cancels what is running and waits for it to be recorded. */
  async close(): Promise<void> {
    await this.runs.stop();
    await this.lastReading?.catch(() => undefined);
    clearInterval(this.poll);
    this.listeners.clear();
    this.store.close();
  }
}
