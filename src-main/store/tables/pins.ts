import { canonicalJson, hashBytes, InputError, type Hash } from '../../lib/index.ts';
import { standingEntries, type Pins } from '../../model/index.ts';
import type { Connection } from '../connection.ts';
import type { Journal } from './journal.ts';

export class PinStore {
  private readonly connection: Connection;
  private readonly journal: Journal;
  private lastRead: { hash: Hash; pins: Pins } | null = null;
  private lastStanding: { head: string | undefined; hash: Hash | undefined } | null = null;

  constructor(connection: Connection, journal: Journal) {
    this.connection = connection;
    this.journal = journal;
  }

  /** What the last freeze or amendment that stands has pinned; null before the freeze. Cheap enough to ask for each case. */
  standing(): Pins | null {
    const sql = 'SELECT position || id AS head FROM journal ORDER BY position DESC LIMIT 1';
    const head = this.connection.get<{ head: string }>(sql)?.head;
    if (this.lastStanding === null || this.lastStanding.head !== head) {
      const hashes = standingEntries(this.journal.all()).flatMap(({ decision }) =>
        'pins' in decision ? decision.pins : [],
      );
      this.lastStanding = { head, hash: hashes.at(-1) };
    }
    return this.lastStanding.hash === undefined ? null : this.read(this.lastStanding.hash);
  }

  keep(pins: Pins): Hash {
    const text = canonicalJson(pins);
    this.connection.run('INSERT OR REPLACE INTO pins (hash, pins) VALUES (?, ?)', hashBytes(text), text);
    return hashBytes(text);
  }

  read(hash: Hash): Pins {
    if (this.lastRead?.hash === hash) return this.lastRead.pins;
    const text = this.connection.get<{ pins: string }>('SELECT pins FROM pins WHERE hash = ?', hash)?.pins;
    if (text !== undefined && hashBytes(text) === hash) {
      this.lastRead = { hash, pins: JSON.parse(text) as Pins };
      return this.lastRead.pins;
    }
    throw new InputError(
      `What the freeze pinned (${hash.slice(0, 12)}) is missing or altered.`,
      'Restore the state from a backup.',
    );
  }
}
