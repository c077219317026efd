import { keyOf } from '../lib/index.ts';
import {
  chainEntry,
  type CaseSet,
  type Caveat,
  type Decision,
  type Label,
  type Outcome,
  type Scoring,
  type Snapshot,
  type Verdict,
} from '../model/index.ts';
import { rankScoresheets } from './ranking/rank.ts';
import type { RankingRow, TrackRanking } from './ranking/ranking.ts';
import { chosenSet, scoresheets, type RankOptions, type Scoresheet } from './ranking/scoresheet.ts';

/** Null on the side where the thing does not exist. */
export interface Move<Value> {
  before: Value | null;
  after: Value | null;
}

export type Standing = Pick<RankingRow, 'rank' | 'score' | 'fraction'>;

export interface TrackPreview {
  id: string;
  scoring: Scoring;
  provisional: Move<boolean>;
  /** The caveats that would remain. */
  caveats: Caveat[];
  /** Only the teams whose rank or score moves, in their new order. */
  teams: (Pick<RankingRow, 'team' | 'name'> & Move<Standing>)[];
}

export interface ResultMove {
  track: string;
  team: string;
  name: string | null;
  case: string;
  outcome: Move<Outcome>;
  points: Move<number>;
  /** Only the patches whose label moves. */
  labels: ({ patch: string } & Move<Label>)[];
}

export interface Preview {
  set: CaseSet;
  /** A rank, a score, an outcome, a case's points or a label moves. */
  changed: boolean;
  provisional: Move<boolean>;
  tracks: TrackPreview[];
  results: ResultMove[];
  /** Present when the change moves something on the other set of cases too. */
  otherSet?: Preview;
}

/** The snapshot with these decisions added to its journal, for estimates. Organizers are shown `previewChange` instead. */
export function withDecisions(snapshot: Snapshot, decisions: readonly Decision[]): Snapshot {
  const journal = [...snapshot.journal];
  for (const decision of decisions) {
    const when = new Date(journal.length).toISOString();
    journal.push(chainEntry(journal.at(-1), { who: 'preview', when, why: 'Not decided yet.', decision }));
  }
  return { ...snapshot, journal };
}

/** In the order of `after`, followed by what only `before` has. */
function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  key: (item: Item) => string,
): (Move<Item> & { item: Item })[] {
  const earlier = new Map(before.map((item) => [key(item), item]));
  const later = new Set(after.map(key));
  return [
    ...after.map((item) => ({ item, before: earlier.get(key(item)) ?? null, after: item })),
    ...before.filter((item) => !later.has(key(item))).map((item) => ({ item, before: item, after: null })),
  ];
}

function moveOf<Item, Value>({ before, after }: Move<Item>, read: (item: Item) => Value | null): Move<Value> {
  return { before: before === null ? null : read(before), after: after === null ? null : read(after) };
}

function moves<Value>({ before, after }: Move<Value>): boolean {
  return before !== after;
}

function previewTrack({ id, scoring }: TrackRanking, tracks: Move<TrackRanking>): TrackPreview {
  const teams = pairUp(tracks.before?.rows ?? [], tracks.after?.rows ?? [], ({ team }) => team)
    .filter(({ before, after }) => before?.rank !== after?.rank || before?.fraction !== after?.fraction)
    .map((rows) => ({
      team: rows.item.team,
      name: rows.item.name,
      ...moveOf(rows, ({ rank, score, fraction }) => ({ rank, score, fraction })),
    }));
  return {
    id,
    scoring,
    provisional: moveOf(tracks, (track) => track.provisional),
    caveats: tracks.after?.caveats ?? [],
    teams,
  };
}

function previewResults(before: readonly Scoresheet[], after: readonly Scoresheet[]): ResultMove[] {
  const verdictsOf = (sheets: readonly Scoresheet[]): Verdict[] =>
    sheets.flatMap(({ teams }) => teams.flatMap(({ cells }) => cells.flatMap((cell) => cell?.verdict ?? [])));
  const names = new Map([...before, ...after].flatMap(({ teams }) => teams.map(({ team }) => [team.id, team.name])));
  return pairUp(verdictsOf(before), verdictsOf(after), (verdict) => keyOf(verdict.track, verdict.team, verdict.case))
    .map((verdicts) => ({
      track: verdicts.item.track,
      team: verdicts.item.team,
      name: names.get(verdicts.item.team) ?? null,
      case: verdicts.item.case,
      outcome: moveOf(verdicts, ({ outcome }) => outcome),
      points: moveOf(verdicts, ({ points }) => points),
      labels: pairUp(verdicts.before?.patches ?? [], verdicts.after?.patches ?? [], ({ name }) => name)
        .map((patches) => ({ patch: patches.item.name, ...moveOf(patches, ({ label }) => label) }))
        .filter(moves),
    }))
    .filter(({ outcome, points, labels }) => moves(outcome) || moves(points) || labels.length > 0);
}

/** What moves between two snapshots. Both are ranked on one set: by default, that of `after`. */
export function compareRankings(before: Snapshot, after: Snapshot, options: RankOptions = {}): Preview {
  const set = chosenSet(after, options);
  const [oldSheets, newSheets] = [scoresheets(before, { set }), scoresheets(after, { set })];
  const [was, is] = [rankScoresheets(before, oldSheets, { set }), rankScoresheets(after, newSheets, { set })];
  const tracks = pairUp(was.tracks, is.tracks, ({ id }) => id).map((pair) => previewTrack(pair.item, pair));
  const results = previewResults(oldSheets, newSheets);
  return {
    set,
    changed: results.length > 0 || tracks.some(({ teams }) => teams.length > 0),
    provisional: { before: was.provisional, after: is.provisional },
    tracks,
    results,
  };
}
