import { compareText, hashValue } from '../../lib/index.ts';
import {
  chainEntry,
  standingEntries,
  type Caveat,
  type Decision,
  type JournalEntry,
  type Snapshot,
  type SnapshotCase,
} from '../../model/index.ts';
import { mayBeInSet } from '../../scoring/index.ts';
import { redactAmendments } from './redact-amendments.ts';
import { redactAppeals } from './redact-appeals.ts';
import { redactFacts, WITHHELD } from './redact-facts.ts';
import { redactWeaknesses } from './redact-weaknesses.ts';

export interface Secrets {
  /** The export is public, and is live or the competition has hidden cases, in this set or not. */
  hiddenCases: boolean;
  teams: boolean;
}

/** From the real id to the one that may be shown. */
type Aliases = ReadonlyMap<string, string>;

/** Null for a decision that does not bear on this ranking. */
function redactDecision(decision: Decision, cases: Aliases, teams: Aliases): Decision | null {
  if (decision.kind === 'disqualify') {
    const team = teams.get(decision.team);
    return team === undefined ? null : { ...decision, team };
  }
  if (decision.kind === 'rebuttal-close') {
    const tests = decision.tests.flatMap(({ case: id, test }) => {
      const alias = cases.get(id);
      return alias === undefined ? [] : [{ case: alias, test }];
    });
    return { ...decision, tests };
  }
  if (!('case' in decision)) return null;
  const alias = cases.get(decision.case);
  if (alias === undefined) return null;
  return decision.kind === 'rebuttal-test'
    ? { ...decision, case: alias, name: WITHHELD }
    : { ...decision, case: alias };
}

function redactJournal(journal: readonly JournalEntry[], cases: Aliases, teams: Aliases): JournalEntry[] {
  const chain: JournalEntry[] = [];
  for (const { when, decision: original } of standingEntries(journal)) {
    const decision = redactDecision(original, cases, teams);
    if (decision !== null) chain.push(chainEntry(chain.at(-1), { who: 'organizer', when, why: WITHHELD, decision }));
  }
  return chain;
}

function redactCaveat(caveat: Caveat): Caveat {
  const { code, track } = caveat;
  // It only repeats a rule, and is nothing for the organizers to settle.
  if (code === 'appeals-window') return caveat;
  return { code, message: `The organizers have a matter to settle: ${code}.`, ...(track !== undefined && { track }) };
}

/**
 * A narrowed snapshot that gives the same scores and ranks, and holds no secret. Exports are made from this and
 * never see the original, so no format can leak by oversight.
 */
export function redactSnapshot(original: Snapshot, secrets: Secrets): Snapshot {
  const snapshot = redactWeaknesses(redactAppeals(redactAmendments(original)));
  const results = snapshot.results.map((result) => ({ ...result, facts: redactFacts(result.facts) }));
  const caseList = snapshot.cases.map((item) => ({ ...item, setAside: [] }));
  if (!secrets.hiddenCases && !secrets.teams) return { ...snapshot, cases: caseList, results };

  // Numbered in their own order, so that the bootstrap draws the same cases as in the full export.
  const isHidden = (item: SnapshotCase): boolean => secrets.hiddenCases && mayBeInSet(item, 'hidden');
  // An unreadable case stands beside public ones, so its alias is one that no folder can have.
  const aliasOf = ({ track }: SnapshotCase, at: number): string =>
    `${track === null ? 'unreadable/' : 'hidden-'}${at + 1}`;
  const cases = new Map(caseList.map((item, at) => [item.id, isHidden(item) ? aliasOf(item, at) : item.id]));
  // Numbered by hash, since the order of their names would give them away.
  const teamList = snapshot.teams
    .map((team) =>
      secrets.teams ? { ...team, name: null, members: [], version: hashValue([team.id, team.version]) } : team,
    )
    .sort((a, b) => (secrets.teams ? compareText(a.version, b.version) : 0));
  const teams = new Map(teamList.map(({ id }, at) => [id, secrets.teams ? `team-${at + 1}` : id]));
  const alias = (aliases: Aliases, id: string): string => aliases.get(id) ?? WITHHELD;
  // A smoke test may still name a case that has since been hidden.
  const tracks = snapshot.rules.tracks.map(({ smoke_cases, ...track }) => ({
    ...track,
    audit: { ...track.audit, patterns: [] },
  }));

  return {
    rules: { ...snapshot.rules, tracks },
    frozen: snapshot.frozen,
    cases: caseList.map((item) => ({
      ...item,
      id: alias(cases, item.id),
      ...(isHidden(item) && { tags: [], failureCategory: undefined }),
    })),
    amendments: (snapshot.amendments ?? []).map(({ changes, ranksBefore }) => ({
      changes: secrets.teams ? [WITHHELD] : changes,
      ranksBefore: ranksBefore.map((rank) => ({ ...rank, team: alias(teams, rank.team) })),
    })),
    teams: teamList.map((team) => ({ ...team, id: alias(teams, team.id) })),
    results: results
      .map((result) => ({ ...result, team: alias(teams, result.team), case: alias(cases, result.case) }))
      .sort((a, b) => compareText(a.team, b.team))
      .map((result, at) =>
        secrets.teams ? { ...result, id: at + 1, entryVersion: hashValue([result.entryVersion]) } : result,
      ),
    adversarial: snapshot.adversarial.map((result) => ({ ...result, case: alias(cases, result.case) })),
    journal: redactJournal(snapshot.journal, cases, teams),
    caveats: snapshot.caveats.map(redactCaveat),
  };
}
