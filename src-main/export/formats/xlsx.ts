import type { Cell, Sheet } from 'write-excel-file/node';
import { readZip, writeZip } from '../../lib/index.ts';
import { resultsOf, type Edition } from '../edition.ts';
import { rankingRecords, type Field } from '../records.ts';
import { noticesOf } from '../wording.ts';

const MAX_CELL_CHARACTERS = 32_767;

/** A string is stored as a string, so a spreadsheet never reads it as a formula. */
function cellOf(field: Field): Cell {
  return typeof field === 'string' ? { type: String, value: field.slice(0, MAX_CELL_CHARACTERS), format: '@' } : field;
}

function sheetOf(name: string, [header = [], ...records]: Field[][]): Sheet<Buffer> {
  const widthOf = (column: number): number =>
    records.reduce(
      (most, { [column]: field }) => Math.max(most, typeof field === 'string' ? field.length : 8),
      `${header[column]}`.length,
    );
  return {
    sheet: name,
    stickyRowsCount: 1,
    columns: header.map((_, column) => ({ width: Math.min(60, widthOf(column) + 2) })),
    data: [
      header.map((title) => ({ value: `${title}`, fontWeight: 'bold' })),
      ...records.map((record) => record.map(cellOf)),
    ],
  };
}

function resultRecords(edition: Edition): Field[][] {
  const records = resultsOf(edition).map((result) => {
    const labels = result.patches.flatMap(({ label }) => label ?? []).join(', ');
    return [
      result.track,
      result.team,
      result.case,
      result.outcome,
      labels,
      result.points,
      result.void,
      result.reason,
      result.message,
    ];
  });
  return [['track', 'team', 'case', 'outcome', 'labels', 'points', 'void', 'reason', 'message'], ...records];
}

export async function writeXlsx(edition: Edition): Promise<Buffer> {
  const { tracks } = edition.report;
  const breakdowns = tracks.flatMap(({ id, breakdowns }) =>
    breakdowns.flatMap(({ by, value, rows }) =>
      rows.map((row) => [id, by, value, row.team, row.score, row.solved_cases, row.evaluated_cases]),
    ),
  );
  const notices = tracks.flatMap((track) => noticesOf(track).map((notice) => [track.id, notice]));
  // Loaded only here, or every command would wait for it.
  const { default: writeXlsxFile } = await import('write-excel-file/node');
  const workbook = await writeXlsxFile([
    sheetOf('Ranking', rankingRecords(edition.report)),
    sheetOf('Breakdowns', [
      ['track', 'by', 'value', 'team', 'score', 'solved_cases', 'evaluated_cases'],
      ...breakdowns,
    ]),
    sheetOf('Notices', [['track', 'notice'], ...notices]),
    ...(edition.scope === 'full' ? [sheetOf('Results', resultRecords(edition))] : []),
  ]).toBuffer();
  // The library stamps each part with the time of writing.
  return writeZip(await readZip(workbook));
}
