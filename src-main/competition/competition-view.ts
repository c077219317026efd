import { dirname } from 'node:path';
import type { Scope } from '../folder/index.ts';
import type { Roster, Snapshot, Verdict } from '../model/index.ts';
import { judgeSnapshot } from '../scoring/index.ts';
import type { BlobStore, Store } from '../store/index.ts';
import { choosingEntries, interpretFolder, type FolderContent, type Reading } from './reading.ts';
import { appealsToCome } from './results/appeal-caveats.ts';
import { takeSnapshot } from './take-snapshot.ts';
import { checkMayOpen } from './unknown-audit-rules.ts';

/** What follows from one reading of the folder and the stored facts. It runs nothing and decides nothing. */
export class CompetitionView {
  readonly folder: string;
  readonly store: Store;
  readonly blobs: BlobStore;
  protected lastFolder: Promise<FolderContent> | null = null;
  private readonly read: () => Promise<FolderContent>;
  private readonly scope: Scope | undefined;
  protected lastReading: { key: string; reading: Reading } | null = null;
  private lastSnapshot: { reading: Reading; revision: string; snapshot: Snapshot } | null = null;
  private readonly verdictsOf = new WeakMap<Snapshot, Verdict[]>();

  constructor(store: Store, read: () => Promise<FolderContent>, scope?: Scope) {
    this.folder = dirname(store.folder);
    this.store = store;
    this.blobs = store.blobs;
    this.read = read;
    this.scope = scope;
  }

  /** The same object until the folder is read again, or a decision changes what is judged. */
  async reading(): Promise<Reading> {
    this.lastFolder ??= this.read();
    const folder = await this.lastFolder;
    const choices = choosingEntries(this.store.journal.all());
    const key = choices.map(({ id }) => id).join();
    if (this.lastReading?.reading.folder !== folder || this.lastReading.key !== key) {
      this.lastReading = { key, reading: interpretFolder(this.store, folder, choices, this.scope) };
    }
    checkMayOpen(this.store, this.lastReading.reading);
    return this.lastReading.reading;
  }

  async roster(): Promise<Roster> {
    return (await this.reading()).roster;
  }

  /** The same object until something changes, so that what is derived from it can be kept in a WeakMap. */
  async snapshot(): Promise<Snapshot> {
    return this.snapshotOf(await this.reading());
  }

  /** For use inside a transaction, which cannot wait for a reading. */
  snapshotOf(reading: Reading): Snapshot {
    const revision = [this.store.connection.revision(), appealsToCome(this.store, reading.roster.rules)?.code].join();
    if (this.lastSnapshot?.reading !== reading || this.lastSnapshot.revision !== revision) {
      this.lastSnapshot = { reading, revision, snapshot: takeSnapshot(this.store, reading) };
    }
    return this.lastSnapshot.snapshot;
  }

  /** A verdict for each of the snapshot's results, in the same order. */
  async verdicts(of?: Snapshot): Promise<Verdict[]> {
    const snapshot = of ?? (await this.snapshot());
    const verdicts = this.verdictsOf.get(snapshot) ?? judgeSnapshot(snapshot);
    this.verdictsOf.set(snapshot, verdicts);
    return verdicts;
  }
}
