import { findSimilarPairs, type Agreement, type SimilarPair } from '../../../audit/index.ts';
import { compareNatural, groupBy, hashValue, keyOf, plural } from '../../../lib/index.ts';
import type { ComparedPatch } from './fingerprints.ts';
import { itemId, type Match, type SimilarityItem } from './item.ts';

interface Link {
  agreement: Agreement;
  patches: ComparedPatch[];
}

const FIXES = {
  identical: 'an identical fix',
  equivalent: 'the same fix but for white space, comments and names',
  near: 'nearly the same fix',
};
const TITLES = { identical: 'Identical fix', equivalent: 'Equivalent fix', near: 'Nearly equal fix' };
const SIGNAL = { kind: 'similarity', stake: 'none', entry: null } as const;

function matchOf({ agreement: { case: caseId, kind, teamsWithFix, teamsOnCase }, patches }: Link): Match {
  return { case: caseId, kind, teamsWithFix, teamsOnCase, exhibits: patches.map(({ exhibit }) => exhibit) };
}

function signalOf(patches: readonly ComparedPatch[]): string {
  return hashValue(patches.map((patch) => keyOf(patch.team, patch.case, patch.change)).sort());
}

function pairItem({ teams, sharedCases }: SimilarPair, links: readonly Link[]): SimilarityItem {
  const signal = signalOf(links.flatMap(({ patches }) => patches));
  const rare = links.filter(({ agreement }) => agreement.teamsWithFix === 2).length;
  return {
    ...SIGNAL,
    id: itemId('similar-entries', signal),
    rule: 'similar-entries',
    title: 'Similar entries',
    message: `They agree on ${links.length} of the ${plural(sharedCases, 'case')} that both entered, and on ${rare} with a fix that no other team has.`,
    teams,
    track: null,
    case: null,
    state: 'open',
    signal,
    matches: links.map(matchOf),
  };
}

/** Joins the links that share a patch, so that a fix of fifty teams is one item and not 1225. */
function joinLinks(links: readonly Link[]): Link[][] {
  const groupOf = new Map<ComparedPatch, Set<ComparedPatch>>();
  for (const { patches } of links) {
    const [kept, other] = patches.map((patch) => groupOf.get(patch) ?? new Set([patch]));
    if (kept === undefined || other === undefined || kept === other) continue;
    for (const patch of other) kept.add(patch);
    for (const patch of kept) groupOf.set(patch, kept);
  }
  return [...groupBy(links, ({ patches: [first] }) => first && groupOf.get(first)).values()];
}

function sharedFixItem(links: readonly Link[]): SimilarityItem[] {
  const patches = [...new Set(links.flatMap((link) => link.patches))].sort((a, b) => compareNatural(a.team, b.team));
  const loosest = (kind: Agreement['kind']): Link | undefined => links.find(({ agreement }) => agreement.kind === kind);
  const link = loosest('near') ?? loosest('equivalent') ?? loosest('identical');
  if (link === undefined) return [];
  const teams = [...new Set(patches.map(({ team }) => team))];
  const match = { ...matchOf({ ...link, patches }), teamsWithFix: teams.length };
  const signal = signalOf(patches);
  return [
    {
      ...SIGNAL,
      id: itemId('shared-fix', signal),
      rule: 'shared-fix',
      title: TITLES[match.kind],
      message: `${teams.length} of the ${match.teamsOnCase} teams with a patch for this case have ${FIXES[match.kind]}.`,
      teams,
      track: patches[0]?.track ?? null,
      case: match.case,
      state: 'info',
      signal,
      matches: [match],
    },
  ];
}

/** An open item for each notable pair of entries, and a note on each fix that teams share. */
export function similarityItems(patches: readonly ComparedPatch[]): SimilarityItem[] {
  const byName = new Map(patches.map((patch) => [keyOf(patch.team, patch.case, patch.name), patch]));
  const pairs = findSimilarPairs(patches).map((pair) => ({
    pair,
    links: pair.agreements.map((agreement) => ({
      agreement,
      patches: pair.teams.flatMap(
        (team, at) => byName.get(keyOf(team, agreement.case, agreement.patches[at] ?? '')) ?? [],
      ),
    })),
  }));
  return [
    ...pairs.filter(({ pair }) => pair.notable).map(({ pair, links }) => pairItem(pair, links)),
    ...joinLinks(pairs.flatMap(({ links }) => links)).flatMap(sharedFixItem),
  ];
}
