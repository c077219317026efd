import { LABELS, OUTCOMES, scoringOf, type Snapshot, type Track } from '../../model/index.ts';
import { formatFraction, fractionToNumber } from '../fraction.ts';
import { voidCasesOf } from '../verdicts/void-cases.ts';
import { caveatsOf } from './caveats.ts';
import { changesOf, editionOf } from './editions.ts';
import { placeTeams, type Placing } from './places.ts';
import type { Ranking, RankingRow, TrackRanking } from './ranking.ts';
import { chosenSet, scoresheets, sortById, type RankOptions, type Scoresheet } from './scoresheet.ts';
import { repairTotals, usageTotals } from './totals.ts';

function tally<Word extends string>(words: readonly Word[], found: readonly Word[]): Record<Word, number> {
  const counts = Object.fromEntries(words.map((word) => [word, 0])) as Record<Word, number>;
  for (const word of found) counts[word] += 1;
  return counts;
}

function rowOf(track: Track, caseCount: number, { contender, rank, tie }: Placing): RankingRow {
  const { team, cells, evaluated, score } = contender;
  const verdicts = cells.flatMap((cell) => (cell === null || cell.verdict.void ? [] : [cell.verdict]));
  const outcomes = verdicts.map(({ outcome }) => outcome);
  const labels = verdicts.flatMap(({ patches }) =>
    patches.flatMap(({ counted, label }) => (counted ? (label ?? []) : [])),
  );
  return {
    rank,
    team: team.id,
    name: team.name,
    members: team.members,
    score: score === null ? null : fractionToNumber(score),
    fraction: score === null ? null : formatFraction(score),
    solved_cases: evaluated.filter(({ verdict }) => verdict.solved).length,
    evaluated_cases: evaluated.length,
    excluded_cases: verdicts.length - evaluated.length,
    unjudged_cases: caseCount - verdicts.length,
    outcomes: tally(OUTCOMES, outcomes),
    labels: scoringOf(track).caseResult === 'labels' ? tally(LABELS, labels) : null,
    usage: usageTotals(evaluated),
    repairs: repairTotals(evaluated),
    tie,
  };
}

function rankTrack(snapshot: Snapshot, sheet: Scoresheet): TrackRanking {
  const { track, teams, rulings } = sheet;
  const caveats = caveatsOf(snapshot, sheet);
  const voidCases = voidCasesOf(sheet);
  const caseCount = sheet.cases.length - voidCases.length;
  const isVoid = new Set(voidCases.map((item) => item.case));
  const evidence = sheet.cases.flatMap(({ id, evidence: own }) => (own && !isVoid.has(id) ? { case: id, ...own } : []));
  const rows = placeTeams(track, teams).map((place) => rowOf(track, caseCount, place));
  return {
    id: track.id,
    name: track.name ?? null,
    ...(track.group !== undefined && { group: track.group }),
    scoring: track.scoring,
    provisional: caveats.length > 0,
    caveats,
    unofficial: teams.some(({ evaluated }) => evaluated.some(({ result }) => result.facts.venue?.runner === 'host')),
    cases: caseCount,
    void_cases: voidCases,
    ...(evidence.length > 0 && { evidence }),
    disqualified: sortById(snapshot.teams).flatMap(({ id, tracks }) => {
      const entry = rulings.disqualified.get(id);
      return entry !== undefined && tracks.includes(track.id) ? [{ team: id, reason: entry.why }] : [];
    }),
    tie_break: track.tie_break,
    changes: changesOf(snapshot, sheet, rows),
    rows,
  };
}

/** For a caller that has the scoresheets already, or wants only some of the tracks. */
export function rankScoresheets(snapshot: Snapshot, sheets: readonly Scoresheet[], options: RankOptions): Ranking {
  const tracks = sheets.map((sheet) => rankTrack(snapshot, sheet));
  return {
    competition: snapshot.rules.name,
    set: chosenSet(snapshot, options),
    frozen: snapshot.frozen,
    edition: editionOf(snapshot),
    provisional: tracks.some(({ provisional }) => provisional),
    unofficial: tracks.some(({ unofficial }) => unofficial),
    tracks,
  };
}

export function rankSnapshot(snapshot: Snapshot, options: RankOptions = {}): Ranking {
  return rankScoresheets(snapshot, scoresheets(snapshot, options), options);
}
