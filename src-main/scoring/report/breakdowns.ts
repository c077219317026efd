import { compareNatural, groupBy } from '../../lib/index.ts';
import type { SnapshotCase } from '../../model/index.ts';
import { fractionToNumber } from '../fraction.ts';
import type { TrackRanking } from '../ranking/ranking.ts';
import { scoreCells, type Scoresheet } from '../ranking/scoresheet.ts';

/** The scores on the cases that share one architecture or one tag. */
export interface Breakdown {
  by: 'architecture' | 'tag';
  value: string;
  cases: number;
  /** In the order of the ranking. */
  rows: { team: string; score: number | null; solved_cases: number; evaluated_cases: number }[];
}

function breakDown(
  { track, cases, teams }: Scoresheet,
  ranking: TrackRanking,
  valuesOf: (item: SnapshotCase) => string[],
): Omit<Breakdown, 'by'>[] {
  const voided = new Set(ranking.void_cases.map((item) => item.case));
  const cellsOfTeam = new Map(teams.map(({ team, cells }) => [team.id, cells]));
  const marks = cases.flatMap((item, at) =>
    voided.has(item.id) ? [] : valuesOf(item).map((value) => ({ value, at })),
  );
  const groups = [...groupBy(marks, ({ value }) => value)].sort(([a], [b]) => compareNatural(a, b));
  return groups.map(([value, group]) => {
    const rows = ranking.rows.map(({ team }) => {
      const cells = group.map(({ at }) => cellsOfTeam.get(team)?.[at] ?? null);
      const evaluated = cells.filter((cell) => cell?.points);
      const score = scoreCells(track, cells);
      return {
        team,
        score: score && fractionToNumber(score),
        solved_cases: evaluated.filter((cell) => cell?.verdict.solved).length,
        evaluated_cases: evaluated.length,
      };
    });
    return { value, cases: group.length, rows };
  });
}

export function breakdownsOf(sheet: Scoresheet, ranking: TrackRanking): Breakdown[] {
  const of = (by: Breakdown['by'], valuesOf: (item: SnapshotCase) => string[]): Breakdown[] =>
    breakDown(sheet, ranking, valuesOf).map((breakdown) => ({ by, ...breakdown }));
  return [
    ...of('architecture', ({ arch }) => (arch === null ? [] : [arch])),
    ...of('tag', ({ tags }) => [...new Set(tags)]),
  ];
}

/** By why the cases' unpatched builds fail. */
export function categoryBreakdowns(sheet: Scoresheet, ranking: TrackRanking): Omit<Breakdown, 'by'>[] {
  if (sheet.cases.every(({ failureCategory }) => failureCategory === undefined)) return [];
  return breakDown(sheet, ranking, ({ failureCategory }) => [failureCategory ?? 'other']);
}
