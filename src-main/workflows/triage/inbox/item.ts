import type { Agreement } from '../../../audit/index.ts';
import { hashValue, type Hash } from '../../../lib/index.ts';
import type { Appeal, CaseSet, DecisionOf, Finding, JournalEntry, Outcome, Weakness } from '../../../model/index.ts';

export type Ruling = DecisionOf<'finding' | 'weakness'>['ruling'];

/** The most that settling an item could change, together with the others that are open. */
export type Stake = 'rank' | 'score' | 'none';

/** `info` is shown and asks for nothing. */
export type ItemState = 'open' | 'deferred' | 'info' | 'cleared' | 'upheld' | 'accepted' | 'dismissed';

/** A result that an item is about, and one of its patches. */
export interface Exhibit {
  team: string;
  attempt: number;
  patch: { index: number; name: string } | null;
  log: Hash | null;
}

export interface Match extends Pick<Agreement, 'case' | 'kind' | 'teamsWithFix' | 'teamsOnCase'> {
  exhibits: Exhibit[];
}

interface Common {
  /** Made from what the item is about, so it is the same after a rerun and on another organizer's machine. */
  id: string;
  /** A rule of the audit, a fault's reason, a kind of weakness, `appeal`, `similar-entries` or `shared-fix`. */
  rule: string;
  title: string;
  message: string;
  teams: string[];
  state: ItemState;
  stake: Stake;
  /** The ruling that stands. */
  entry: Pick<JournalEntry, 'id' | 'who' | 'when' | 'why'> | null;
}

interface OnCase extends Common {
  track: string;
  case: string;
  set: CaseSet;
  exhibits: Exhibit[];
}

/** One rule on one change. Teams that made the same change share it, and so get the same ruling. */
export interface FindingItem extends OnCase {
  kind: 'finding';
  severity: Finding['severity'];
  /** The ranking is provisional until it is decided. */
  holdsRanking: boolean;
  change: Hash;
  findings: Finding[];
  /** Those of all the teams' findings, where the rule has any. */
  occasions?: string[];
  explanation: string | null;
  referenceLog: Hash | null;
}

export interface FaultItem extends OnCase {
  kind: 'fault';
  /** A team could have provoked it, so the case stays in that team's score. */
  counts: boolean;
}

/** It concerns every team on the case's track, and no result in particular. */
export interface WeaknessItem extends OnCase, Pick<Weakness, 'key' | 'evidence'> {
  kind: 'weakness';
  advice: string;
}

export interface SimilarityItem extends Common {
  kind: 'similarity';
  /** Null for a pair of entries, which is about all their cases. */
  track: string | null;
  case: string | null;
  signal: Hash;
  matches: Match[];
}

/** Its message is the team's reason. */
export interface AppealItem extends Common, Pick<Appeal, 'case' | 'about' | 'received'> {
  kind: 'appeal';
  track: string | null;
  /** Null while the team has no result on the case. */
  outcome: Outcome | null;
  /** Why the result failed, the case was voided or the team was disqualified. */
  contested: string | null;
  exhibits: Exhibit[];
}

export type Item = FindingItem | FaultItem | WeaknessItem | SimilarityItem | AppealItem;

const STATES = { clear: 'cleared', uphold: 'upheld', defer: 'deferred', accept: 'accepted' } as const;

export function itemId(...subject: string[]): string {
  return hashValue(subject).slice(0, 10);
}

export function ruledBy(
  entry: (JournalEntry & { decision: { ruling: Ruling } }) | null,
): Pick<Common, 'state' | 'entry'> {
  if (entry === null) return { state: 'open', entry };
  const { id, who, when, why, decision } = entry;
  return { state: STATES[decision.ruling], entry: { id, who, when, why } };
}

export function isUndecided({ state }: Pick<Item, 'state'>): boolean {
  return state === 'open' || state === 'deferred';
}
