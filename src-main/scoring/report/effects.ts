import { compareNatural, groupBy } from '../../lib/index.ts';
import type { PatchVerdict, Snapshot } from '../../model/index.ts';
import { rankScoresheets } from '../ranking/rank.ts';
import type { RankingRow } from '../ranking/ranking.ts';
import { scoresheets, type Scoresheet } from '../ranking/scoresheet.ts';
import { findingVerdict } from '../verdicts/audit-verdict.ts';

/** Where a team would stand had one step of the judging been left out. */
export interface Effect extends Pick<RankingRow, 'score' | 'rank'> {
  /** The patches whose label, or the build results whose outcome, the step changed. */
  changed: number;
}

export function withoutAudit(snapshot: Snapshot): Snapshot {
  return {
    ...snapshot,
    results: snapshot.results.map((result) => ({
      ...result,
      facts: { ...result.facts, patches: result.facts.patches.map((patch) => ({ ...patch, findings: [] })) },
    })),
    journal: snapshot.journal.filter(({ decision }) => decision.kind !== 'finding'),
  };
}

export function withoutRebuttal(snapshot: Snapshot): Snapshot {
  const journal = snapshot.journal.filter(
    ({ decision: { kind } }) => kind !== 'rebuttal-test' && kind !== 'rebuttal-close',
  );
  return { ...snapshot, journal, adversarial: [] };
}

/** Ranks the track of `sheet` from the snapshot `without`, by the same code as the real ranking. */
export function effectsOn(sheet: Scoresheet, without: Snapshot): Map<string, Effect> {
  const { set, track } = sheet;
  const others = scoresheets({ ...without, rules: { ...without.rules, tracks: [track] } }, { set });
  const rows = rankScoresheets(without, others, { set }).tracks[0]?.rows ?? [];
  const compared = sheet.teams.map(({ team, cells }, teamAt) => {
    const pairs = cells.flatMap((cell, at) => {
      const other = others[0]?.teams[teamAt]?.cells[at];
      return cell && other && !cell.verdict.void ? [{ real: cell.verdict, other: other.verdict }] : [];
    });
    const changes = pairs.map(({ real, other }) =>
      real.outcome === other.outcome
        ? real.patches.filter(({ counted, label }, at) => counted && label !== other.patches[at]?.label).length
        : 1,
    );
    // A rejected patch that was never built could have earned anything.
    const isKnown = !pairs.some(
      ({ real, other }) => other.failure?.reason === 'not-run' && real.outcome !== other.outcome,
    );
    return { team: team.id, changed: changes.reduce((sum, count) => sum + count, 0), isKnown };
  });
  const areRanksKnown = compared.every(({ isKnown }) => isKnown);
  return new Map(
    compared.map(({ team, changed, isKnown }) => {
      const { score = null, rank = null } = rows.find((row) => row.team === team) ?? {};
      return [team, { changed, score: isKnown ? score : null, rank: areRanksKnown ? rank : null }];
    }),
  );
}

/** Counts of patches. One with several findings of a rule counts once, by the worst. */
export interface RuleCount {
  rule: string;
  rejected: number;
  cleared: number;
  undecided: number;
}

function verdictsByRule({ findings }: PatchVerdict): { rule: string; fate: Exclude<keyof RuleCount, 'rule'> }[] {
  return [...groupBy(findings, ({ rule }) => rule)].map(([rule, group]) => {
    const verdicts = group.map(findingVerdict);
    return {
      rule,
      fate: verdicts.includes('reject') ? 'rejected' : verdicts.includes('review') ? 'undecided' : 'cleared',
    };
  });
}

export function findingsByRule({ teams }: Scoresheet): RuleCount[] {
  const patches = teams.flatMap(({ cells }) =>
    cells.flatMap((cell) => (cell?.verdict.void === false ? cell.verdict.patches : [])),
  );
  const found = patches.filter(({ counted }) => counted).flatMap(verdictsByRule);
  return [...groupBy(found, ({ rule }) => rule)]
    .sort(([a], [b]) => compareNatural(a, b))
    .map(([rule, group]) => {
      const count = (wanted: string): number => group.filter(({ fate }) => fate === wanted).length;
      return { rule, rejected: count('rejected'), cleared: count('cleared'), undecided: count('undecided') };
    });
}
