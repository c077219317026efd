import type { Hash } from '../../lib/index.ts';
import type { Calibration } from '../../model/index.ts';
import type { Connection } from '../connection.ts';

export class Calibrations {
  private readonly connection: Connection;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  find(key: Hash): Calibration | null {
    return this.read('SELECT facts FROM calibrations WHERE key = ?', key);
  }

  /** The one that the last `run` or `check` of this version of the case used. */
  official(caseVersion: Hash): Calibration | null {
    return this.read(
      'SELECT facts FROM official_calibrations JOIN calibrations USING (key) WHERE case_version = ?',
      caseVersion,
    );
  }

  officialKey(caseVersion: Hash): Hash | null {
    const sql = 'SELECT key FROM official_calibrations WHERE case_version = ?';
    return this.connection.get<{ key: Hash }>(sql, caseVersion)?.key ?? null;
  }

  keep(key: Hash, calibration: Calibration): void {
    const sql = 'INSERT INTO calibrations (key, facts) VALUES (?, ?) ON CONFLICT DO UPDATE SET facts = excluded.facts';
    this.connection.change(() => this.connection.run(sql, key, JSON.stringify(calibration)));
  }

  makeOfficial(caseVersion: Hash, key: Hash): void {
    const sql = 'INSERT OR REPLACE INTO official_calibrations (case_version, key) VALUES (?, ?)';
    this.connection.change(() => this.connection.run(sql, caseVersion, key));
  }

  private read(sql: string, value: Hash): Calibration | null {
    const row = this.connection.get<{ facts: string }>(sql, value);
    return row && (JSON.parse(row.facts) as Calibration);
  }
}
