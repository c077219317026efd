import { groupBy, keyOf, type Hash } from '../../lib/index.ts';
import {
  standingEntries,
  type DecisionOf,
  type JournalEntry,
  type Snapshot,
  type SnapshotCase,
} from '../../model/index.ts';

/** What the journal says now: undone entries are gone, and the later of two on one subject stands. */
export interface Rulings {
  /** The standing entry about a finding. Null while nobody has ruled, or if it was cleared before one of `occasions` arose. */
  finding(
    caseId: string,
    change: Hash,
    rule: string,
    occasions?: readonly string[],
  ): (JournalEntry & { decision: DecisionOf<'finding'> }) | null;
  /** The rules whose findings on a change stand upheld. */
  upheldRules(caseId: string, change: Hash): string[];
  /** The standing entry about a weakness of a case; null while nobody has ruled. */
  weakness(caseId: string, key: Hash): (JournalEntry & { decision: DecisionOf<'weakness'> }) | null;
  /** By case. */
  voidCases: ReadonlyMap<string, JournalEntry>;
  /** By team. */
  disqualified: ReadonlyMap<string, JournalEntry>;
  /** By case. Once a track's rebuttal is closed, these are the tests that it sealed. */
  acceptedTests: ReadonlyMap<string, readonly Hash[]>;
  /** By track. */
  closedTracks: ReadonlyMap<string, JournalEntry>;
}

export function standingRulings({
  journal,
  cases,
}: Pick<Snapshot, 'journal'> & { cases: readonly Pick<SnapshotCase, 'id' | 'track'>[] }): Rulings {
  const findings = new Map<string, JournalEntry & { decision: DecisionOf<'finding'> }>();
  const weaknesses = new Map<string, JournalEntry & { decision: DecisionOf<'weakness'> }>();
  const voidCases = new Map<string, JournalEntry>();
  const disqualified = new Map<string, JournalEntry>();
  const tests = new Map<string, DecisionOf<'rebuttal-test'>>();
  const closedTracks = new Map<string, JournalEntry & { decision: DecisionOf<'rebuttal-close'> }>();

  for (const entry of standingEntries(journal)) {
    const { decision } = entry;
    if (decision.kind === 'finding') {
      findings.set(keyOf(decision.case, decision.change, decision.rule), { ...entry, decision });
    } else if (decision.kind === 'weakness') {
      weaknesses.set(keyOf(decision.case, decision.key), { ...entry, decision });
    } else if (decision.kind === 'void-case') voidCases.set(decision.case, entry);
    else if (decision.kind === 'disqualify') disqualified.set(decision.team, entry);
    else if (decision.kind === 'rebuttal-test') tests.set(keyOf(decision.case, decision.test), decision);
    else if (decision.kind === 'rebuttal-close') closedTracks.set(decision.track, { ...entry, decision });
  }

  const sealedCases = new Set(
    cases.filter(({ track }) => track !== null && closedTracks.has(track)).map(({ id }) => id),
  );
  const accepted = [
    ...[...tests.values()].filter((test) => test.ruling === 'accept' && !sealedCases.has(test.case)),
    ...[...closedTracks.values()].flatMap(({ decision }) => decision.tests),
  ];
  const acceptedTests = new Map(
    [...groupBy(accepted, (test) => test.case)].map(([id, group]) => [
      id,
      [...new Set(group.map(({ test }) => test))].sort(),
    ]),
  );

  const upheld = groupBy(
    [...findings.values()].filter(({ decision }) => decision.ruling === 'uphold'),
    ({ decision }) => keyOf(decision.case, decision.change),
  );

  return {
    upheldRules: (caseId, change) => upheld.get(keyOf(caseId, change))?.map(({ decision }) => decision.rule) ?? [],
    finding(caseId, change, rule, occasions = []) {
      const entry = findings.get(keyOf(caseId, change, rule));
      if (entry === undefined) return null;
      const { ruling, occasions: seen = occasions } = entry.decision;
      return ruling === 'clear' && occasions.some((occasion) => !seen.includes(occasion)) ? null : entry;
    },
    weakness: (caseId, key) => weaknesses.get(keyOf(caseId, key)) ?? null,
    voidCases,
    disqualified,
    acceptedTests,
    closedTracks,
  };
}
