import type { Hash } from '../../lib/index.ts';
import type { CaveatCode } from '../codes/caveats.ts';
import type { Architecture } from '../architecture.ts';
import type { Attempt } from '../facts/attempt.ts';
import type { SetAsideTest } from '../facts/calibration.ts';
import type { JournalEntry } from '../journal/decisions.ts';
import type { Rules } from '../settings/competition.ts';
import { PROTOCOL, type CaseSet } from '../vocabulary.ts';
import type { CaseEvidence } from './evidence.ts';
import type { FailureCategory } from './qualification.ts';
import type { Weakness } from './weakness.ts';

export interface SnapshotCase {
  id: string;
  /** Null for a case so broken that its track is unknown; it keeps every track provisional. */
  track: string | null;
  set: CaseSet;
  /** Null for a broken case. */
  version: Hash | null;
  arch: Architecture | null;
  tags: string[];
  /** Why its unpatched build fails. Absent if it builds, or if the cause is not known. */
  failureCategory?: FailureCategory;
  /** Then it is void for all teams, and nobody is judged on it. */
  passesAsItStands: boolean;
  /** As in a competitor's kit: a patch can then only be said to pass the public tests. */
  privateTestsWithheld: boolean;
  setAside: SetAsideTest[];
  /** Absent in a final that version 1.0.0 froze, until it is amended, and in that version's bundles. */
  weaknesses?: Weakness[];
  /** Absent where `weaknesses` is. */
  evidence?: CaseEvidence;
}

export interface SnapshotTeam {
  id: string;
  name: string | null;
  members: string[];
  tracks: string[];
  version: Hash;
}

/** The attempt that counts for a team and a case. A pair with none is still to be judged. */
export interface SnapshotResult extends Attempt {
  /** The case or the entry has changed since. It counts as it ran, and the ranking is provisional. */
  stale: boolean;
}

/** An adversarial test run on one build. An accepted test with no such row has not been run, which is not failed. */
export interface AdversarialResult {
  case: string;
  buildKey: Hash;
  test: Hash;
  passed: boolean;
  /**
   * `unchecked`: the checker gave no answer, so it has neither passed nor failed. `failed-once`: it passed, but failed an
   * earlier try. `failed-later`: it failed a later one. `failure-in-doubt`: the patch may not be to blame for that try.
   * `memory-kill`: it failed after a kill for memory with its tree on disk. `decimal-comma`: see `dependsOnComma`.
   */
  doubt?: 'unchecked' | 'failed-once' | 'failed-later' | 'failure-in-doubt' | 'memory-kill' | 'decimal-comma';
}

/** Such a failure counts, and waits in Triage as a weakness of the case. */
export const isKillInDoubt = ({ doubt }: AdversarialResult): boolean =>
  doubt === 'memory-kill' || doubt === 'decimal-comma';

/** Why a ranking is not final. The optional fields let a screen link to the rows behind it. */
export interface Caveat {
  code: CaveatCode;
  message: string;
  track?: string;
  team?: string;
  case?: string;
}

/** A correction after the freeze. Each makes a new edition of the ranking. */
export interface Amendment {
  /** The reason, then what changed, in words that name no hidden case. */
  changes: string[];
  ranksBefore: { set: string; track: string; team: string; rank: number }[];
}

/** All that scoring needs, as plain JSON. A bundle holds one. */
export interface Snapshot {
  rules: Rules;
  frozen: boolean;
  /** Oldest first; absent when there are none. */
  amendments?: Amendment[];
  cases: SnapshotCase[];
  teams: SnapshotTeam[];
  results: SnapshotResult[];
  adversarial: AdversarialResult[];
  journal: JournalEntry[];
  /** The caveats that scoring cannot derive for itself. A caveat with no track concerns every track. */
  caveats: Caveat[];
}

/** The oldest protocol that judged any of the results, as in a final that an earlier version froze. */
export function protocolOf({ results }: Pick<Snapshot, 'results'>): number {
  return results.reduce((oldest, { facts }) => Math.min(oldest, facts.protocol ?? 1), PROTOCOL);
}
