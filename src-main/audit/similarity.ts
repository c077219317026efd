import { compareNatural, groupBy, type Hash } from '../lib/index.ts';
import { SAMPLED_RUNS, type Fingerprint } from './fingerprint.ts';

export interface SubmittedPatch {
  team: string;
  case: string;
  name: string;
  /** The hash of the applied change. */
  change: Hash;
  fingerprint: Fingerprint;
}

export interface Agreement {
  case: string;
  /** The patches' names, in the order of the pair's teams. */
  patches: [string, string];
  /** `equivalent`: equal but for white space, comments and renaming. */
  kind: 'identical' | 'equivalent' | 'near';
  /** From 0 to 1. */
  likeness: number;
  /** How common the fix is: the teams that have it, among those with a patch for the case. */
  teamsWithFix: number;
  teamsOnCase: number;
  /** From 0 to 1: high for a long fix that no other team has. */
  weight: number;
}

export interface SimilarPair {
  teams: [string, string];
  /** Heaviest first. */
  agreements: Agreement[];
  /** Cases for which both teams have a patch. */
  sharedCases: number;
  /** The sum of the weights. */
  score: number;
  /** Worth an organizer's look. It is never a penalty. */
  notable: boolean;
}

const NEAR_LIKENESS = 0.75;
/** Changing one token changes about eight runs of tokens, so patches with fewer runs than this match only if equal. */
const NEAR_MIN_RUNS = 16;
const FULL_WEIGHT_RUNS = 60;
const NOTABLE = { score: 1, perSharedCase: 0.1 };

/** Estimates the Jaccard index from two ascending samples of smallest hashes. */
function likenessOf(a: Fingerprint, b: Fingerprint): number {
  if (a.shape === b.shape) return 1;
  if (Math.min(a.runs.length, b.runs.length) < NEAR_MIN_RUNS) return 0;
  const allowedMisses = SAMPLED_RUNS * (1 - NEAR_LIKENESS);
  let [i, j, seen, common] = [0, 0, 0, 0];
  for (; seen < SAMPLED_RUNS && (i < a.runs.length || j < b.runs.length); seen++) {
    const x = a.runs[i] ?? Infinity;
    const y = b.runs[j] ?? Infinity;
    if (x <= y) i++;
    if (y <= x) j++;
    if (x === y) common++;
    else if (seen - common > allowedMisses) return 0;
  }
  return common / seen;
}

/** For each pair of teams, their most telling match on one case. The patches come in the order of their teams. */
function agreementsOnCase(patches: readonly SubmittedPatch[]): { teams: [string, string]; agreement: Agreement }[] {
  const teamsOnCase = new Set(patches.map(({ team }) => team)).size;
  const nodes = patches.map((patch) => ({ ...patch, holders: new Set([patch.team]) }));
  const matches = nodes.flatMap((a, at) =>
    nodes.slice(at + 1).flatMap((b) => {
      const likeness = a.team === b.team ? 0 : likenessOf(a.fingerprint, b.fingerprint);
      if (likeness < NEAR_LIKENESS) return [];
      a.holders.add(b.team);
      b.holders.add(a.team);
      return [{ a, b, likeness }];
    }),
  );
  const best = new Map<string, { teams: [string, string]; agreement: Agreement }>();
  for (const { a, b, likeness } of matches) {
    const teamsWithFix = Math.max(a.holders.size, b.holders.size);
    const rarity = (1 - (teamsWithFix - 2) / Math.max(teamsOnCase - 2, 1)) / (teamsWithFix - 1);
    const weight =
      likeness *
      rarity *
      Math.min(1, Math.min(a.fingerprint.runs.length, b.fingerprint.runs.length) / FULL_WEIGHT_RUNS);
    const kind =
      a.change === b.change ? 'identical' : a.fingerprint.shape === b.fingerprint.shape ? 'equivalent' : 'near';
    const key = `${a.team}\0${b.team}`;
    if (weight <= (best.get(key)?.agreement.weight ?? -1)) continue;
    best.set(key, {
      teams: [a.team, b.team],
      agreement: { case: a.case, patches: [a.name, b.name], kind, likeness, teamsWithFix, teamsOnCase, weight },
    });
  }
  return [...best.values()];
}

/** Every pair of teams that agrees on some case, highest score first. */
export function findSimilarPairs(patches: readonly SubmittedPatch[]): SimilarPair[] {
  const byTeam = groupBy(patches, ({ team }) => team);
  const teams = [...byTeam.keys()].sort(compareNatural);
  const casesOf = new Map([...byTeam].map(([team, own]) => [team, new Set(own.map((patch) => patch.case))]));
  const byCase = groupBy(
    teams.flatMap((team) => byTeam.get(team) ?? []),
    (patch) => patch.case,
  );
  const found = [...byCase.keys()].sort(compareNatural).flatMap((id) => agreementsOnCase(byCase.get(id) ?? []));
  return [...groupBy(found, (match) => match.teams.join('\0')).values()]
    .map((matches): SimilarPair => {
      const [first, second] = matches[0]?.teams ?? ['', ''];
      const agreements = matches.map(({ agreement }) => agreement).sort((a, b) => b.weight - a.weight);
      const score = agreements.reduce((sum, { weight }) => sum + weight, 0);
      const sharedCases = [...(casesOf.get(first) ?? [])].filter((id) => casesOf.get(second)?.has(id)).length;
      const notable = score >= Math.max(NOTABLE.score, NOTABLE.perSharedCase * sharedCases);
      return { teams: [first, second], agreements, sharedCases, score, notable };
    })
    .sort((a, b) => b.score - a.score);
}
