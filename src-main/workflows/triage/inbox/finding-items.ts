import { RULES, type RuleDescription } from '../../../audit/index.ts';
import { groupBy, keyOf } from '../../../lib/index.ts';
import { findingVerdict, reviewMatters } from '../../../scoring/index.ts';
import type { Store } from '../../../store/index.ts';
import type { PlacedCell } from './cells.ts';
import { itemId, ruledBy, type FindingItem } from './item.ts';

const CATALOGUE = new Map<string, RuleDescription>(Object.entries(RULES));

/** A track's own pattern goes by its id. */
export function ruleTitle(rule: string): string {
  return CATALOGUE.get(rule)?.title ?? rule;
}

/** Without its remark on the manual's example, which is not shown beside a finding. */
function explanationOf(rule: string): string | null {
  return CATALOGUE.get(rule)?.explanation.replace(/ The example .*/, '') ?? null;
}

export function findingItems(store: Store, cells: readonly PlacedCell[]): FindingItem[] {
  const sightings = cells.flatMap(({ result, verdict, sheet }) =>
    verdict.patches.flatMap((patch, index) => {
      const { name, counted, findings } = patch;
      const { applied, build } = result.facts.patches[index] ?? {};
      if (!counted || !applied) return [];
      const exhibit = { team: result.team, attempt: result.id, patch: { index, name }, log: build?.log ?? null };
      return [...groupBy(findings, ({ rule }) => rule)].map(([rule, found]) => ({
        result,
        sheet,
        change: applied.change,
        rule,
        found,
        exhibit,
        matters: reviewMatters(sheet.track, verdict, patch) && found.some((each) => findingVerdict(each) === 'review'),
      }));
    }),
  );
  const versions = new Set(sightings.map(({ result }) => result.caseVersion));
  const referenceLogs = new Map(
    [...versions].map((version) => [version, store.calibrations.official(version)?.reference[0]?.build.log]),
  );
  const groups = groupBy(sightings, ({ result, change, rule }) => keyOf(result.case, change, rule));
  return [...groups.values()].flatMap((group): FindingItem[] => {
    const [first] = group;
    if (first === undefined) return [];
    const { result, sheet, change, rule, found } = first;
    const rejection = found.find(({ severity }) => severity === 'reject');
    const all = group.flatMap((each) => each.found);
    const occasions = [...new Set(all.flatMap((each) => each.occasions ?? []))].sort();
    return [
      {
        kind: 'finding',
        id: itemId('finding', result.case, change, rule),
        rule,
        title: ruleTitle(rule),
        message: (rejection ?? all.find(({ ruling }) => ruling === null) ?? found[0])?.message ?? '',
        severity: rejection ? 'reject' : 'review',
        holdsRanking: group.some(({ matters }) => matters),
        track: sheet.track.id,
        case: result.case,
        set: sheet.set,
        teams: [...new Set(group.map(({ exhibit }) => exhibit.team))],
        exhibits: group.map(({ exhibit }) => exhibit),
        change,
        findings: found,
        ...(occasions.length > 0 && { occasions }),
        explanation: explanationOf(rule),
        referenceLog: referenceLogs.get(result.caseVersion) ?? null,
        stake: 'none',
        ...ruledBy(sheet.rulings.finding(result.case, change, rule, occasions)),
      },
    ];
  });
}
