import { canonicalJson, hashBytes, hashValue, type Hash, type Problem } from '../lib/index.ts';
import {
  costOf,
  inReleasedOrder,
  isBroken,
  resolveLimits,
  RESULT_EFFECTS,
  rulesAffecting,
  trackAffecting,
  type Attempt,
  type BrokenCase,
  type CaseSet,
  type CaseVersion,
  type EntryVersion,
  type OfferedPatch,
  type Roster,
  type Rules,
  type Track,
  type TreeRef,
} from '../model/index.ts';

/** What a team offers for one case. */
type Offer =
  | { kind: 'patches'; patches: OfferedPatch[] }
  | { kind: 'agent'; files: TreeRef; version: Hash }
  | { kind: 'broken'; problem: Problem };

/** One team on one case. */
export interface Pair {
  track: Track;
  case: CaseVersion | BrokenCase;
  entry: EntryVersion;
  offer: Offer;
  models: Rules['models'];
  /** A hash of the case, the offer and the settings that affect the result. When it changes, the result is stale. */
  inputs: Hash;
}

export interface Selection {
  tracks?: readonly string[];
  teams?: readonly string[];
  cases?: readonly string[];
  set?: CaseSet;
  pairs?: readonly { team: string; case: string }[];
}

export function pairKey(team: string, caseId: string): string {
  return JSON.stringify([team, caseId]);
}

export function offersOf({ submission }: EntryVersion): (caseId: string) => Offer {
  if (submission.kind !== 'patches') return () => submission;
  const byCase = new Map(submission.cases.map((offered) => [offered.case, offered]));
  return (caseId) => {
    const { problem = null, patches = [] } = byCase.get(caseId) ?? {};
    return problem === null ? { kind: 'patches', patches } : { kind: 'broken', problem };
  };
}

const RELEASED_TRACK_INPUTS = ['id', 'scoring', 'limits', 'patches', 'emulation_factor', 'audit.patterns'];

/** The settings that matter only to agents. Models count by name, and `isCurrent` looks at their prices. */
function agentInputs(track: Track, rules: Rules): unknown[] {
  const models = rules.models.map(({ name }) => name);
  const settings = { ...rulesAffecting(rules, 'agent'), ...trackAffecting(track, 'agent'), models };
  return inReleasedOrder(settings, ['agent_image', 'models']);
}

/** Gives the function that lists the pairs on one case. */
export function pairLister(roster: Roster): (subject: CaseVersion | BrokenCase) => Pair[] {
  const entries = roster.entries.map((entry) => ({ entry, offerFor: offersOf(entry) }));
  const tracks = roster.rules.tracks.map((track) => ({
    track,
    settingsJson: canonicalJson(inReleasedOrder(trackAffecting(track, ...RESULT_EFFECTS), RELEASED_TRACK_INPUTS)),
    ofAgents: agentInputs(track, roster.rules),
  }));
  return (subject) => {
    const trackId = isBroken(subject) ? subject.track : subject.settings.track;
    const found = tracks.find(({ track }) => track.id === trackId);
    if (found === undefined) return [];
    const { track, settingsJson, ofAgents } = found;
    const caseJson = canonicalJson(
      isBroken(subject) ? subject.problem : [subject.hash, subject.seal.status === 'mismatch'],
    );
    // The `hashValue` of the two, without writing out the track's settings again for each case.
    const ofCase = hashBytes(`[${caseJson},${settingsJson}]`);
    return entries
      .filter(({ entry }) => entry.tracks.includes(track.id))
      .map(({ entry, offerFor }) => {
        const offer = offerFor(subject.id);
        return {
          track,
          case: subject,
          entry,
          offer,
          models: roster.rules.models,
          inputs: hashValue([ofCase, offer.kind === 'agent' ? [offer.version, ...ofAgents] : offer]),
        };
      });
  };
}

/** Every pair of the roster, case by case. */
export function listPairs(roster: Roster): Pair[] {
  return [...roster.cases, ...roster.brokenCases].flatMap(pairLister(roster));
}

/**
 * Whether an attempt still answers for the pair. A new price changes the course of a run only if the run reaches its
 * `cost_usd` budget, at the old price or at the new one.
 */
export function isCurrent(pair: Pair, { inputs, facts: { usage } }: Pick<Attempt, 'inputs' | 'facts'>): boolean {
  if (inputs !== pair.inputs) return false;
  if (usage.modelTokens === undefined || isBroken(pair.case)) return true;
  const costUsd = costOf(usage.modelTokens, pair.models);
  if (costUsd === usage.costUsd) return true;
  const budget = resolveLimits(pair.track.limits, pair.case.settings.limits).cost_usd;
  return budget === undefined || Math.max(costUsd ?? Infinity, usage.costUsd ?? Infinity) < budget;
}

export function selects({ tracks, teams, cases, set, pairs }: Selection): (pair: Pair) => boolean {
  const among = (ids: readonly string[] | undefined): ((id: string) => boolean) => {
    const wanted = new Set(ids);
    return (id) => ids === undefined || wanted.has(id);
  };
  const [track, team, ofCase] = [among(tracks), among(teams), among(cases)];
  const named = among(pairs?.map((pair) => pairKey(pair.team, pair.case)));
  return (pair) =>
    track(pair.track.id) &&
    team(pair.entry.team) &&
    ofCase(pair.case.id) &&
    (set === undefined || set === (isBroken(pair.case) ? pair.case.set : pair.case.settings.set)) &&
    (pairs === undefined || named(pairKey(pair.entry.team, pair.case.id)));
}
