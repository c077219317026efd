import type { Hash } from '../model/hash.ts';
import type { AdversarialResult } from '../model/snapshot.ts';
import type { Connection } from './connection.ts';

export interface StoredAdversarialResult extends AdversarialResult {
  /** The blob of a `TestResult[]`. */
  results: Hash;
}

export class AdversarialResults {
  private readonly connection: Connection;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  all(): StoredAdversarialResult[] {
    return this.connection
      .all<Omit<StoredAdversarialResult, 'passed'> & { passed: number }>(
        'SELECT case_id AS "case", build_key AS buildKey, test, passed, results FROM adversarial_results ORDER BY 1, 2, 3',
      )
      .map((row) => ({ ...row, passed: row.passed === 1 }));
  }

  keep(result: StoredAdversarialResult): void {
    this.connection.change(() =>
      this.connection.run(
        `INSERT OR REPLACE INTO adversarial_results (case_id, build_key, test, passed, results)
         VALUES (@case, @buildKey, @test, @passed, @results)`,
        { ...result, passed: Number(result.passed) },
      ),
    );
  }
}
