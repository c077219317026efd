import { describeWeaknessKind } from '../../../calibration/index.ts';
import { checkSelection, listTestRows, type CompetitionView, type TestRow } from '../../../competition/index.ts';
import { InputError, keyOf } from '../../../lib/index.ts';
import type { Snapshot } from '../../../model/index.ts';
import { standingRulings } from '../../../scoring/index.ts';
import { isUndecided, itemId, ruledBy, type WeaknessItem } from './item.ts';

/** One item for each weakness of each case, accepted or not. A case that an organizer voided has none. */
export function weaknessItems(snapshot: Snapshot): WeaknessItem[] {
  const rulings = standingRulings(snapshot);
  return snapshot.cases.flatMap(({ id, track, set, weaknesses = [] }) => {
    if (track === null || weaknesses.length === 0 || rulings.voidCases.has(id)) return [];
    const teams = snapshot.teams
      .filter((team) => team.tracks.includes(track) && !rulings.disqualified.has(team.id))
      .map((team) => team.id);
    // Nobody knows what the mended case would show, so any team's score could move.
    const stake = teams.length > 1 ? 'rank' : teams.length === 1 ? 'score' : 'none';
    return weaknesses.map(({ kind, key, ...described }): WeaknessItem => {
      const ruled = ruledBy(rulings.weakness(id, key));
      return {
        ...described,
        ...ruled,
        kind: 'weakness',
        id: itemId('weakness', id, key),
        rule: kind,
        key,
        advice: describeWeaknessKind(kind).advice,
        track,
        case: id,
        set,
        teams,
        exhibits: [],
        stake: isUndecided(ruled) ? stake : 'none',
      };
    });
  });
}

async function undecidedWeaknesses(competition: CompetitionView): Promise<WeaknessItem[]> {
  return weaknessItems(await competition.snapshot()).filter(isUndecided);
}

/** The ids of the undecided weaknesses in a selection. An empty selection is refused, as it is most likely a slip. */
export async function selectWeaknesses(
  competition: CompetitionView,
  { tracks, cases, rule }: { tracks?: string[]; cases?: string[]; rule?: string },
): Promise<string[]> {
  checkSelection(await competition.roster(), { tracks, cases });
  const items = (await undecidedWeaknesses(competition)).filter(
    (item) =>
      (tracks?.includes(item.track) ?? true) &&
      (cases?.includes(item.case) ?? true) &&
      (rule ?? item.rule) === item.rule,
  );
  if (items.length === 0)
    throw new InputError('No weakness in this selection is undecided.', '`triage list` shows those that are.');
  return items.map(({ id }) => id);
}

export type NamedWeakness = Pick<WeaknessItem, 'id' | 'rule' | 'title' | 'track' | 'case' | 'set' | 'message'>;

/** The weaknesses that wait for a decision, as `run`, `freeze`, `amend` and the final's card name them. */
export async function nameWeaknesses(competition: CompetitionView): Promise<NamedWeakness[]> {
  const items = await undecidedWeaknesses(competition);
  return items.map(({ id, rule, title, track, case: caseId, set, message }) => {
    return { id, rule, title, track, case: caseId, set, message };
  });
}

/** The tests that an item says are set aside, each with what the reference did in a try that failed. */
export async function testsBehind(competition: CompetitionView, item: WeaknessItem): Promise<TestRow[]> {
  const { setAside = [], tries = [] } = item.evidence;
  if (setAside.length === 0) return [];
  const version = (await competition.roster()).cases.find(({ id }) => id === item.case) ?? null;
  const shown = new Map<string, TestRow>();
  for (const row of tries.flatMap((suites) => listTestRows(competition.blobs, version, suites, setAside))) {
    const key = keyOf(row.suite, row.kind, row.id);
    if (row.setAside !== null && shown.get(key)?.status !== 'failed') shown.set(key, row);
  }
  return [...shown.values()];
}
