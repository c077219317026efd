import { hashValue, type Hash, type Problem } from '../lib/index.ts';
import {
  isBroken,
  type BrokenCase,
  type CaseSet,
  type CaseVersion,
  type EntryVersion,
  type Roster,
  type Rules,
  type SubmittedPatch,
  type Track,
  type TreeRef,
} from '../model/index.ts';

/** What a team offers for one case. */
type Offer =
  | { kind: 'patches'; patches: SubmittedPatch[] }
  | { kind: 'agent'; files: TreeRef; version: Hash }
  | { kind: 'broken'; problem: Problem };

/** One team on one case. */
export interface Pair {
  track: Track;
  case: CaseVersion | BrokenCase;
  entry: EntryVersion;
  offer: Offer;
  /** All that the folder contributes to the verdict. Rules that only scoring reads are left out. */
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

function offersOf({ submission }: EntryVersion): (caseId: string) => Offer {
  if (submission.kind !== 'patches') return () => submission;
  const byCase = new Map(submission.cases.map((offered) => [offered.case, offered]));
  return (caseId) => {
    const { problem = null, patches = [] } = byCase.get(caseId) ?? {};
    return problem === null ? { kind: 'patches', patches } : { kind: 'broken', problem };
  };
}

function hashOffer(offer: Offer, track: Track, rules: Rules): unknown {
  return offer.kind === 'agent' ? [offer.version, track.agent_image, rules.models.map(({ name }) => name)] : offer;
}

/** Every pair of the roster, case by case. */
export function listPairs(roster: Roster): Pair[] {
  const entries = roster.entries.map((entry) => ({ entry, offerFor: offersOf(entry) }));
  return [...roster.cases, ...roster.brokenCases].flatMap((subject) => {
    const trackId = isBroken(subject) ? subject.track : subject.settings.track;
    const track = roster.rules.tracks.find(({ id }) => id === trackId);
    if (track === undefined) return [];
    const ofCase = hashValue([
      isBroken(subject) ? subject.problem : [subject.hash, subject.seal.status === 'mismatch'],
      [track.id, track.scoring, track.limits, track.patches, track.emulation_factor, track.audit.patterns],
    ]);
    return entries
      .filter(({ entry }) => entry.tracks.includes(track.id))
      .map(({ entry, offerFor }) => {
        const offer = offerFor(subject.id);
        return {
          track,
          case: subject,
          entry,
          offer,
          inputs: hashValue([ofCase, hashOffer(offer, track, roster.rules)]),
        };
      });
  });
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
    named(pairKey(pair.entry.team, pair.case.id));
}
