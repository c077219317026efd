import type { Hash } from '../../lib/index.ts';
import type { Connection } from '../connection.ts';

/** Facts by the hash of all that went into them. The key says what kind they are, so the caller names the type. */
export class Cache {
  private readonly connection: Connection;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  find<Facts>(key: Hash): Facts | null {
    const row = this.connection.get<{ facts: string }>('SELECT facts FROM cache WHERE key = ?', key);
    return row && (JSON.parse(row.facts) as Facts);
  }

  keep(key: Hash, facts: unknown): void {
    this.connection.run('INSERT OR REPLACE INTO cache (key, facts) VALUES (?, ?)', key, JSON.stringify(facts));
  }
}
