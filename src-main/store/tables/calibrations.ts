import type { Hash } from '../../lib/index.ts';
import { PROTOCOL, type Calibration, type PinnedCalibration, type Pins } from '../../model/index.ts';
import type { Connection } from '../connection.ts';
import type { PinStore } from './pins.ts';

type Keyed = Pick<PinnedCalibration, 'key' | 'calibration'>;

// Marks a row of official_calibrations that was written after the freeze, and that the standings do not use.
const SINCE_FREEZE = 'since-freeze:';
// Marks a copy of a calibration that disagreed with the pinned one. A later check does not write over it.
const DISAGREED = 'disagreed:';

/** What running each case showed. After a freeze the standings use the pinned copies, which nothing here can change. */
export class Calibrations {
  private readonly connection: Connection;
  private readonly pins: PinStore;
  private readonly indexes = new WeakMap<Pins, Map<Hash, PinnedCalibration>>();

  constructor(connection: Connection, pins: PinStore) {
    this.connection = connection;
    this.pins = pins;
  }

  /** The latest that was found under this key, pinned or not. */
  find(key: Hash): Calibration | null {
    const row = this.connection.get<{ facts: string }>('SELECT facts FROM calibrations WHERE key = ?', key);
    return row && (JSON.parse(row.facts) as Calibration);
  }

  /** The calibration that the standings use: the pinned one, or else that of the last `run` or `check`. */
  official(caseVersion: Hash): Calibration | null {
    return (this.pinned(caseVersion) ?? this.pointedAt(caseVersion))?.calibration ?? null;
  }

  officialKey(caseVersion: Hash): Hash | null {
    return this.pinned(caseVersion)?.key ?? this.keyAt(caseVersion);
  }

  /** By a case's version or a calibration's key. Null before the freeze, and in a final that protocol 1 froze. */
  pinned(versionOrKey: Hash): PinnedCalibration | null {
    const pins = this.pins.standing();
    if (pins?.calibrations === undefined) return null;
    const index =
      this.indexes.get(pins) ??
      new Map(
        pins.calibrations.flatMap((pin) => [[pin.key, pin] as const, [pin.calibration.caseVersion, pin] as const]),
      );
    this.indexes.set(pins, index);
    return index.get(versionOrKey) ?? null;
  }

  /** What the last `check` after the freeze found with the frozen runner. */
  sinceFreeze(caseVersion: Hash): Keyed | null {
    const found = this.pointedAt(SINCE_FREEZE + caseVersion);
    return found?.calibration.venue.runner === this.pins.standing()?.runner ? found : null;
  }

  /** The last calibration since the freeze that disagreed with what was pinned under this key. */
  disagreementWith(key: Hash): Calibration | null {
    return this.find(DISAGREED + key);
  }

  keepDisagreement(key: Hash, calibration: Calibration): void {
    this.keep(DISAGREED + key, calibration);
  }

  /** Stores it with the number of the protocol that made it. */
  keep(key: Hash, calibration: Calibration): void {
    const sql = 'INSERT INTO calibrations (key, facts) VALUES (?, ?) ON CONFLICT DO UPDATE SET facts = excluded.facts';
    this.connection.change(() => this.connection.run(sql, key, JSON.stringify({ ...calibration, protocol: PROTOCOL })));
  }

  /** After a freeze this changes no standing, and only notes the calibration for `sinceFreeze`. */
  makeOfficial(caseVersion: Hash, key: Hash): void {
    // A write that changes nothing would still make every reader take a new snapshot.
    if (this.keyAt(caseVersion) === key && this.pins.standing() === null) return;
    const sql = 'INSERT OR REPLACE INTO official_calibrations (case_version, key) VALUES (?, ?)';
    // One transaction, so that another process cannot freeze between the question and the write.
    this.connection.change(() => {
      const pins = this.pins.standing();
      if (pins === null) this.connection.run(sql, caseVersion, key);
      else if (this.find(key)?.venue.runner === pins.runner) this.connection.run(sql, SINCE_FREEZE + caseVersion, key);
      // The pins hide this row. If the freeze is undone, a case that an amendment brought still has a calibration.
      if (pins?.calibrations !== undefined) this.connection.run(sql.replace('REPLACE', 'IGNORE'), caseVersion, key);
    });
  }

  /** What was found after a freeze that has been undone says nothing about the next freeze. */
  forgetSinceFreeze(): void {
    this.connection.change(() => {
      this.connection.run('DELETE FROM official_calibrations WHERE case_version LIKE ?', `${SINCE_FREEZE}%`);
      this.connection.run('DELETE FROM calibrations WHERE key LIKE ?', `${DISAGREED}%`);
    });
  }

  private keyAt(row: string): Hash | null {
    const sql = 'SELECT key FROM official_calibrations WHERE case_version = ?';
    return this.connection.get<{ key: Hash }>(sql, row)?.key ?? null;
  }

  private pointedAt(row: string): Keyed | null {
    const key = this.keyAt(row);
    const calibration = key === null ? null : this.find(key);
    return key === null || calibration === null ? null : { key, calibration };
  }
}
