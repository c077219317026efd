import type { Hash } from '../../lib/index.ts';
import type { AdversarialResult, AdversarialTrial } from '../../model/index.ts';
import type { Connection } from '../connection.ts';
import type { Calibrations } from './calibrations.ts';

export interface StoredAdversarialResult extends AdversarialResult {
  /** The blob of a `TestResult[]`. */
  results: Hash;
}

/** What adversarial tests showed on the reference and on teams' builds, under the key of the case's calibration. */
export class AdversarialResults {
  private readonly connection: Connection;
  private readonly calibrations: Calibrations;

  constructor(connection: Connection, calibrations: Calibrations) {
    this.calibrations = calibrations;
    this.connection = connection;
  }

  /** The key that the standings use for this version of a case; null until it has been run. */
  officialKey(caseVersion: Hash): Hash | null {
    return this.calibrations.officialKey(caseVersion);
  }

  official(caseVersion: Hash): StoredAdversarialResult[] {
    const key = this.officialKey(caseVersion);
    return key === null ? [] : this.under(key);
  }

  under(calibration: Hash): StoredAdversarialResult[] {
    return this.connection
      .all<
        Omit<StoredAdversarialResult, 'passed' | 'doubt'> & { passed: number; doubt: AdversarialResult['doubt'] | null }
      >(
        `SELECT case_id AS "case", build_key AS buildKey, test, passed, results, doubt FROM adversarial_results
         WHERE calibration = ? ORDER BY build_key, test`,
        calibration,
      )
      .map(({ doubt, ...row }) => ({ ...row, passed: row.passed === 1, ...(doubt && { doubt }) }));
  }

  keep(calibration: Hash, results: readonly StoredAdversarialResult[]): void {
    const sql = `INSERT OR REPLACE INTO adversarial_results (calibration, test, build_key, case_id, passed, results, doubt)
                 VALUES (@calibration, @test, @buildKey, @case, @passed, @results, @doubt)`;
    this.connection.change(() => {
      for (const result of results)
        this.connection.run(sql, {
          ...result,
          calibration,
          passed: Number(result.passed),
          doubt: result.doubt ?? null,
        });
    });
  }

  trial(calibration: Hash, test: Hash): AdversarialTrial | null {
    const sql = 'SELECT facts FROM adversarial_trials WHERE calibration = ? AND test = ?';
    const row = this.connection.get<{ facts: string }>(sql, calibration, test);
    return row && (JSON.parse(row.facts) as AdversarialTrial);
  }

  /** The test's results on builds were judged against the earlier trial, so they go with it. */
  keepTrial(calibration: Hash, test: Hash, trial: AdversarialTrial): void {
    this.connection.change(() => {
      this.connection.run('DELETE FROM adversarial_results WHERE calibration = ? AND test = ?', calibration, test);
      this.connection.run(
        'INSERT OR REPLACE INTO adversarial_trials VALUES (?, ?, ?)',
        calibration,
        test,
        JSON.stringify(trial),
      );
    });
  }

  pseudonymSecret(): string {
    const row = this.connection.get<{ secret: string }>('SELECT secret FROM pseudonym_secret');
    if (row === null) throw new Error('The database has lost its pseudonym secret.');
    return row.secret;
  }
}
