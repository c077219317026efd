import { compareNatural, groupBy } from '../../lib/index.ts';
import type {
  CaseSet,
  Snapshot,
  SnapshotCase,
  SnapshotResult,
  SnapshotTeam,
  Track,
  Verdict,
} from '../../model/index.ts';
import type { Fraction } from '../fraction.ts';
import { standingRulings, type Rulings } from '../verdicts/rulings.ts';
import { verdictJudge } from '../verdicts/verdicts.ts';
import { casePoints, trackScore } from './points.ts';

export interface Cell {
  result: SnapshotResult;
  verdict: Verdict;
  /** Null when the case does not count for this team. */
  points: Fraction | null;
}

export interface TeamSheet {
  team: SnapshotTeam;
  /** One for each of the scoresheet's cases; null is not judged yet. */
  cells: (Cell | null)[];
  /** The cells that make up the score. */
  evaluated: Cell[];
  score: Fraction | null;
}

/** One track and one set as a table of teams by cases, in natural order whatever the snapshot's order was. */
export interface Scoresheet {
  track: Track;
  set: CaseSet;
  cases: SnapshotCase[];
  /** Without the disqualified. */
  teams: TeamSheet[];
  rulings: Rulings;
}

export interface RankOptions {
  set?: CaseSet | undefined;
}

/** The hidden set once the competition is frozen, unless it has no hidden case at all. */
export function chosenSet({ frozen, cases }: Snapshot, { set }: RankOptions): CaseSet {
  return set ?? (frozen && cases.some((item) => item.set === 'hidden') ? 'hidden' : 'public');
}

/** A case so broken that its track is unknown may be in either set. */
export function mayBeInSet(item: SnapshotCase, set: CaseSet): boolean {
  return item.set === set || item.track === null;
}

export function sortById<Item extends { id: string }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => compareNatural(a.id, b.id));
}

/** It passed the public tests and the private ones were withheld, so nobody can say what it earns. */
function lacksLabel({ outcome, patches, void: isVoid }: Verdict): boolean {
  return !isVoid && outcome === 'judged' && patches.some(({ label }) => label === null);
}

export function scoreCells(track: Track, cells: readonly (Cell | null)[]): Fraction | null {
  // Without the private tests only failures have labels, so a sum of the known points would mislead.
  if (cells.some((cell) => cell !== null && lacksLabel(cell.verdict))) return null;
  const points = cells.flatMap((cell) => cell?.points ?? []);
  return trackScore(track, points);
}

export function cellOf(track: Track, result: SnapshotResult, verdict: Verdict): Cell {
  return { result, verdict, points: casePoints(track, verdict) };
}

export function scoresheets(snapshot: Snapshot, options: RankOptions): Scoresheet[] {
  const set = chosenSet(snapshot, options);
  const rulings = standingRulings(snapshot);
  const judge = verdictJudge(snapshot);
  const resultsOfTeam = groupBy(snapshot.results, ({ team }) => team);
  const competing = sortById(snapshot.teams.filter(({ id }) => !rulings.disqualified.has(id)));

  return snapshot.rules.tracks.map((track) => {
    const cases = sortById(snapshot.cases.filter((item) => item.track === track.id && item.set === set));
    const entered = competing.filter(({ tracks }) => tracks.includes(track.id));
    const teams = entered.map((team): TeamSheet => {
      const results = new Map(resultsOfTeam.get(team.id)?.map((result) => [result.case, result]));
      const cells = cases.map(({ id }) => {
        const result = results.get(id);
        if (result?.track !== track.id) return null;
        return cellOf(track, result, judge(result));
      });
      const evaluated = cells.filter((cell) => cell !== null).filter(({ points }) => points !== null);
      return { team, cells, evaluated, score: scoreCells(track, cells) };
    });
    return { track, set, cases, teams, rulings };
  });
}
