import { canonicalJson, hashBytes, InputError, type Hash } from '../../lib/index.ts';
import type { Pins } from '../../model/index.ts';
import type { Connection } from '../connection.ts';

export class PinStore {
  private readonly connection: Connection;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  keep(pins: Pins): Hash {
    const text = canonicalJson(pins);
    this.connection.run('INSERT OR REPLACE INTO pins (hash, pins) VALUES (?, ?)', hashBytes(text), text);
    return hashBytes(text);
  }

  read(hash: Hash): Pins {
    const text = this.connection.get<{ pins: string }>('SELECT pins FROM pins WHERE hash = ?', hash)?.pins;
    if (text !== undefined && hashBytes(text) === hash) return JSON.parse(text) as Pins;
    throw new InputError(
      `What the freeze pinned (${hash.slice(0, 12)}) is missing or altered.`,
      'Restore the state from a backup.',
    );
  }
}
