import type { Hash } from '../../lib/index.ts';
import { PROTOCOL, type Attempt, type AttemptFacts, type Purpose, type Usage } from '../../model/index.ts';
import type { Connection } from '../connection.ts';

type Row = Omit<Attempt, 'facts'> & { facts: string };

const SELECT = `SELECT id, track, team, case_id AS "case", purpose, case_version AS caseVersion,
  entry_version AS entryVersion, inputs, environment, finished_at AS finishedAt, facts FROM attempts`;

/** The purposes that never bear on the attempt that counts. */
const ASIDE = "('dry-run', 'validation')";

function fromRow(row: Row): Attempt {
  return { ...row, facts: JSON.parse(row.facts) as AttemptFacts };
}

export class Attempts {
  private readonly connection: Connection;
  // Attempts never change, so those that count are parsed once.
  private counting = new Map<number, Attempt>();

  constructor(connection: Connection) {
    this.connection = connection;
  }

  /** Stores it with the number of the protocol that judged it. */
  add(judged: Omit<Attempt, 'id'>, { counts }: { counts: boolean }): Attempt {
    const attempt = { ...judged, facts: { ...judged.facts, protocol: PROTOCOL } };
    return this.connection.change(() => {
      const { lastInsertRowid } = this.connection.run(
        `INSERT INTO attempts (track, team, case_id, purpose, case_version, entry_version, inputs, environment, finished_at, facts)
         VALUES (@track, @team, @case, @purpose, @caseVersion, @entryVersion, @inputs, @environment, @finishedAt, @facts)`,
        { ...attempt, facts: JSON.stringify(attempt.facts) },
      );
      const stored = { ...attempt, id: Number(lastInsertRowid) };
      if (counts) this.select(stored);
      return stored;
    });
  }

  /** Makes it the one that counts for its team and case. */
  select(attempt: Attempt): void {
    const sql = 'INSERT OR REPLACE INTO selections (team, case_id, attempt) VALUES (?, ?, ?)';
    this.connection.change(() => this.connection.run(sql, attempt.team, attempt.case, attempt.id));
  }

  byId(id: number): Attempt | null {
    const row = this.connection.get<Row>(`${SELECT} WHERE id = ?`, id);
    return row && fromRow(row);
  }

  /** Every later attempt has a higher id. */
  lastId(): number {
    return this.connection.get<{ id: number | null }>('SELECT max(id) AS id FROM attempts')?.id ?? 0;
  }

  /** Each attempt's usage, read without parsing the attempt's other facts. */
  usageOf(ids: readonly number[]): Record<string, Usage> {
    const sql = `SELECT json_group_object(id, facts -> '$.usage') AS usage FROM attempts
      WHERE id IN (SELECT value FROM json_each(?))`;
    return JSON.parse(this.connection.get<{ usage: string }>(sql, JSON.stringify(ids))?.usage ?? '{}') as Record<
      string,
      Usage
    >;
  }

  selectedFor(team: string, caseId: string): Attempt | null {
    const sql = 'SELECT attempt FROM selections WHERE team = ? AND case_id = ?';
    const id = this.connection.get<{ attempt: number }>(sql, team, caseId)?.attempt;
    return id === undefined ? null : (this.counting.get(id) ?? this.byId(id));
  }

  selected(): Attempt[] {
    const { database } = this.connection;
    const ids = database.prepare<[], number>('SELECT attempt FROM selections').pluck().all();
    const unknown = JSON.stringify(ids.filter((id) => !this.counting.has(id)));
    // One query, read row by row, so that each row's text can be freed at once.
    const rows = database.prepare<string, Row>(`${SELECT} WHERE id IN (SELECT value FROM json_each(?))`);
    for (const row of rows.iterate(unknown)) this.counting.set(row.id, fromRow(row));
    const attempts = ids.map((id) => this.counting.get(id)).filter((attempt) => attempt !== undefined);
    this.counting = new Map(attempts.map((attempt) => [attempt.id, attempt]));
    return attempts;
  }

  /** Every attempt of a team on a case but the dry runs and validations, newest first. */
  history(team: string, caseId: string): Attempt[] {
    const sql = `${SELECT} WHERE team = ? AND case_id = ? AND purpose NOT IN ${ASIDE} ORDER BY id DESC`;
    return this.connection.all<Row>(sql, team, caseId).map(fromRow);
  }

  /** What each of a team's versions was judged by on these cases, newest first. */
  ofVersions(team: string, caseIds: readonly string[]): Attempt[] {
    // SQLite would choose the index by purpose, and so read every team's attempts.
    const sql = `SELECT id FROM attempts INDEXED BY attempts_by_pair
      WHERE case_id IN (SELECT value FROM json_each(?)) AND team = ? AND purpose IN ('official', 'validation')
      ORDER BY id DESC`;
    return this.found(sql, JSON.stringify(caseIds), team);
  }

  /** The other attempts that had the very inputs and environment of one that counts. */
  reruns(): Attempt[] {
    // CROSS JOIN fixes the order, in which a pair with one attempt is passed over by the index alone.
    const sql = `${SELECT} WHERE id IN (
      SELECT other.id FROM selections
      CROSS JOIN attempts other ON (other.case_id, other.team) = (selections.case_id, selections.team)
        AND other.id != selections.attempt
      CROSS JOIN attempts counting ON counting.id = selections.attempt
      WHERE (other.inputs, other.environment) = (counting.inputs, counting.environment)
        AND other.purpose NOT IN ${ASIDE})`;
    return this.connection.all<Row>(sql).map(fromRow);
  }

  /** Whether this version of a team's entry was ever judged officially. */
  hasJudged(team: string, entryVersion: Hash): boolean {
    const sql = "SELECT 1 FROM attempts WHERE team = ? AND entry_version = ? AND purpose = 'official' LIMIT 1";
    return this.connection.get(sql, team, entryVersion) !== null;
  }

  /** Whether protocol 1, which stored no number, judged anything here. */
  hasProtocol1(): boolean {
    return this.connection.get("SELECT 1 FROM attempts WHERE facts -> '$.protocol' IS NULL LIMIT 1") !== null;
  }

  /** The tracks in which a result of this team counts, or last counted. */
  tracksOf(team: string): string[] {
    const sql = 'SELECT DISTINCT track FROM attempts WHERE id IN (SELECT attempt FROM selections WHERE team = ?)';
    return this.connection.all<{ track: string }>(`${sql} ORDER BY track`, team).map(({ track }) => track);
  }

  /** Oldest first. */
  withPurpose(purpose: Purpose): Attempt[] {
    return this.found('SELECT id FROM attempts WHERE purpose = ? ORDER BY id', purpose);
  }

  /** The attempts whose ids a query finds. Those that count are not read again. */
  private found(sql: string, ...values: string[]): Attempt[] {
    return this.connection
      .all<{ id: number }>(sql, ...values)
      .flatMap(({ id }) => this.counting.get(id) ?? this.byId(id) ?? []);
  }
}
