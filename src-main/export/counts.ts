import { LABELS, OUTCOMES, scoringOf } from '../model/index.ts';
import type { RankingRow, TrackReport } from '../scoring/index.ts';
import { capitalize, figuresTable, type Figure, type TextTable } from './wording.ts';

/** Each team's patches by label. A build track has no labels, and so no table. */
export function labelTables(track: TrackReport): TextTable[] {
  if (scoringOf(track).caseResult !== 'labels' || track.rows.length === 0) return [];
  const figures = LABELS.map((label): Figure => [capitalize(label), ({ labels }) => `${labels?.[label] ?? 0}`]);
  return [figuresTable(track, figures)];
}

/** Each team's cases by outcome, without the outcomes that no team had. */
export function outcomeTable(track: TrackReport): TextTable {
  const counts: [string, (row: RankingRow) => number][] = [
    ...OUTCOMES.map((outcome): (typeof counts)[number] => [capitalize(outcome), (row) => row.outcomes[outcome]]),
    ['Not judged', (row) => row.unjudged_cases],
  ];
  const occurring = counts.filter(([, count]) => track.rows.some((row) => count(row) > 0));
  return figuresTable(
    track,
    occurring.map(([title, count]) => [title, (row) => `${count(row)}`]),
  );
}
