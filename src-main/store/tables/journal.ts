import { chainEntry, journalEntrySchema, type JournalDraft, type JournalEntry } from '../../model/index.ts';
import type { Connection } from '../connection.ts';

function fromRow({ entry }: { entry: string }): JournalEntry {
  return journalEntrySchema.parse(JSON.parse(entry));
}

export class Journal {
  private readonly connection: Connection;
  private known: JournalEntry[] = [];

  constructor(connection: Connection) {
    this.connection = connection;
  }

  /** Oldest first. The same array until the journal grows. */
  all(): JournalEntry[] {
    const sql = 'SELECT entry FROM journal WHERE position > ? ORDER BY position';
    const added = this.connection.all<{ entry: string }>(sql, this.known.length).map(fromRow);
    if (added.length === 0) return this.known;
    const entries = [...this.known, ...added];
    // What an open transaction wrote may yet be rolled back.
    if (!this.connection.database.inTransaction) this.known = entries;
    return entries;
  }

  /** Without reading the entries. */
  count(): number {
    return this.connection.get<{ count: number }>('SELECT count(*) AS count FROM journal')?.count ?? 0;
  }

  /** Adds all of the entries or none. An entry that the journal already holds is not added again. */
  append(drafts: readonly JournalDraft[]): JournalEntry[] {
    const entries = this.connection.change(() =>
      drafts.map((draft) => {
        const last = this.connection.get<{ entry: string }>('SELECT entry FROM journal ORDER BY position DESC LIMIT 1');
        const entry = journalEntrySchema.parse(chainEntry(last ? fromRow(last) : undefined, draft));
        this.connection.run('INSERT OR IGNORE INTO journal (id, entry) VALUES (?, ?)', entry.id, JSON.stringify(entry));
        return entry;
      }),
    );
    if (!this.connection.database.inTransaction) this.flush();
    return entries;
  }

  /**
   * A verdict can be computed again after a power cut and a decision cannot, so decisions go to the disk at once.
   * Whoever appends inside a transaction calls this after the transaction.
   */
  flush(): void {
    this.connection.database.pragma('wal_checkpoint(PASSIVE)');
  }
}
