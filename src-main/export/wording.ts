import { plural } from '../lib/index.ts';
import { scoringOf, summarizeEvidence } from '../model/index.ts';
import type { Breakdown, Range, RankingRow, Report, TrackRanking, TrackReport } from '../scoring/index.ts';

// What the formats for people, and the terminal, say. Each format does its own escaping.

export const MISSING = '-';

export interface TextTable {
  columns: { title: string; numeric: boolean }[];
  rows: string[][];
}

export function capitalize(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function formatScore(track: Pick<TrackRanking, 'scoring'>, score: number | null): string {
  if (score === null) return MISSING;
  return scoringOf(track).score === 'rate' ? `${(score * 100).toFixed(1)}%` : `${Number(score.toFixed(2))}`;
}

function formatRange(range: Range | null, format: (value: number) => string): string {
  return range === null ? MISSING : [...new Set(range.map(format))].join(' to ');
}

export function teamTitle({ team, name }: Pick<RankingRow, 'team' | 'name'>): string {
  return name === null || name === team ? team : `${name} (${team})`;
}

export function trackTitle({ id, name, group, scoring }: TrackRanking): string {
  return `${group === undefined ? '' : `${group} / `}${name ?? id}: ${scoringOf({ scoring }).title.toLowerCase()}`;
}

export function reportTitle({ competition, set, edition }: Report): string {
  return `${competition}, ${set} set${edition > 1 ? `, edition ${edition}` : ''}`;
}

export function describeTie({ tie }: RankingRow): string {
  if (tie === null) return '';
  const lacksCases = tie.steps.some(({ cause }) => cause === 'no-common-case');
  if (tie.broken_by === null) return lacksCases ? 'shared, no solved case in common' : 'shared';
  const decided = tie.steps.filter(({ result }) => result === 'decided');
  return [
    `${tie.shared ? 'shared after' : 'by'} ${tie.broken_by}`,
    ...(decided.some((step) => step.contended) ? ['measured under contention'] : []),
    ...(decided.some((step) => step.with_file_cache) ? ['file cache included'] : []),
  ].join(', ');
}

/** What a reader must know before trusting the table. */
export function noticesOf(track: TrackRanking): string[] {
  return [
    ...track.caveats.map(({ message }) => `Provisional: ${message}`),
    ...(track.unofficial ? ['Unofficial: judged by the host runner, which has no isolation.'] : []),
    ...track.changes,
    ...[summarizeEvidence(track.evidence ?? [])].filter((line) => line !== null),
    ...track.void_cases.map((item) => `Void case ${item.case}: ${item.message}`),
    ...track.disqualified.map(({ team, reason }) => `Disqualified team ${team}: ${reason}`),
  ];
}

export function describeExtent({ rows, cases }: TrackRanking): string {
  return `${plural(rows.length, 'team')}, ${plural(cases, 'case')}`;
}

export function standingsTable(track: TrackReport): TextTable {
  const score = (value: number | null): string => formatScore(track, value);
  const titles = ['Rank', 'Team', 'Score', '95% interval', 'Rank range', 'Solved', 'Tie'];
  return {
    columns: titles.map((title) => ({ title, numeric: title !== 'Team' && title !== 'Tie' })),
    rows: track.rows.map((row) => [
      `${row.rank ?? MISSING}`,
      teamTitle(row),
      score(row.score),
      formatRange(row.interval, score),
      formatRange(row.rank_range, String),
      `${row.solved_cases} of ${row.evaluated_cases}`,
      describeTie(row),
    ]),
  };
}

export type Figure = [title: string, read: (row: RankingRow, at: number) => string | null];

/** Columns that no team has a figure for are left out. */
export function figuresTable(track: TrackReport, figures: Figure[]): TextTable {
  const shown = figures.filter(([, read]) => track.rows.some((row, at) => read(row, at) !== null));
  return {
    columns: [{ title: 'Team', numeric: false }, ...shown.map(([title]) => ({ title, numeric: true }))],
    rows: track.rows.map((row, at) => [teamTitle(row), ...shown.map(([, read]) => read(row, at) ?? MISSING)]),
  };
}

export function effortTable(track: TrackReport): TextTable {
  return figuresTable(track, [
    ['Patches', ({ repairs }) => `${repairs.patches}`],
    ['Median lines', ({ repairs }) => repairs.median_patch_lines?.toString() ?? null],
    ['Build time (s)', ({ usage }) => usage.build_seconds?.toFixed(1) ?? null],
    ['Agent time (s)', ({ usage }) => usage.agent_seconds?.toFixed(1) ?? null],
    ['Model calls', ({ usage }) => usage.model_calls?.toString() ?? null],
    ['Tokens', ({ usage }) => usage.tokens?.toString() ?? null],
    ['Cost (USD)', ({ usage }) => usage.cost_usd?.toFixed(2) ?? null],
  ]);
}

export function breakdownTable(track: TrackReport, breakdowns: Omit<Breakdown, 'by'>[] = track.breakdowns): TextTable {
  return figuresTable(
    track,
    breakdowns.map(({ value, cases, rows }) => [
      `${value} (${cases})`,
      (_, at) => formatScore(track, rows[at]?.score ?? null),
    ]),
  );
}
