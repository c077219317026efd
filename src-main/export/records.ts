import { LABELS, OUTCOMES } from '../model/index.ts';
import type { Report, ReportRow, TrackReport } from '../scoring/index.ts';
import { describeTie, noticesOf } from './wording.ts';

export type Field = string | number | boolean | null;

type Column = [title: string, read: (row: ReportRow, track: TrackReport, report: Report) => Field];

const USAGE = [
  'response_seconds',
  'agent_seconds',
  'build_seconds',
  'cpu_seconds',
  'peak_memory_bytes',
  'gpu_seconds',
  'tokens',
  'cost_usd',
  'model_calls',
  'tool_calls',
  'feedback_builds',
] as const;
const CASE_COUNTS = ['solved_cases', 'evaluated_cases', 'excluded_cases', 'unjudged_cases'] as const;
const REPAIRS = ['patches', 'lines_added', 'lines_removed', 'files_changed', 'median_patch_lines'] as const;

const snakeCase = (word: string): string => word.replaceAll('-', '_');

const COLUMNS: Column[] = [
  ['track', (_, track) => track.id],
  ['rank', (row) => row.rank],
  ['team', (row) => row.team],
  ['name', (row) => row.name],
  ['score', (row) => row.score],
  ['score_low', (row) => row.interval?.[0] ?? null],
  ['score_high', (row) => row.interval?.[1] ?? null],
  ['rank_best', (row) => row.rank_range?.[0] ?? null],
  ['rank_worst', (row) => row.rank_range?.[1] ?? null],
  ['tie', describeTie],
  ...CASE_COUNTS.map((name): Column => [name, (row) => row[name]]),
  ...OUTCOMES.map((name): Column => [snakeCase(name), (row) => row.outcomes[name]]),
  ...LABELS.map((name): Column => [snakeCase(name), (row) => row.labels?.[name] ?? null]),
  ...USAGE.map((name): Column => [name, (row) => row.usage[name]]),
  ...REPAIRS.map((name): Column => [name, (row) => row.repairs[name]]),
  ['set', (_row, _track, report) => report.set],
  ['provisional', (_, track) => track.provisional],
  ['unofficial', (_, track) => track.unofficial],
  ['notices', (_, track) => noticesOf(track).join(' ')],
];

const GROUP: Column = ['group', (_, track) => track.group ?? null];

/** A header, and one record for each track and team, unrounded: for spreadsheets. */
export function rankingRecords(report: Report): Field[][] {
  const columns = report.tracks.some(({ group }) => group !== undefined) ? [...COLUMNS, GROUP] : COLUMNS;
  const records = report.tracks.flatMap((track) =>
    track.rows.map((row) => columns.map(([, read]) => read(row, track, report))),
  );
  return [columns.map(([title]) => title), ...records];
}
