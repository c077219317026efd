import { describeExtent, groupTables, noticesOf, reportTitle, standingsTable, trackTitle } from '../../export/index.ts';
import type { Report } from '../../scoring/index.ts';
import { print, printTable } from './output.ts';

export function printRanking(report: Report): void {
  print(reportTitle(report));
  for (const track of report.tracks) {
    const { columns, rows } = standingsTable(track);
    print(`\n${trackTitle(track)} (${describeExtent(track)})`);
    if (rows.length > 0)
      printTable(
        columns.map(({ title }) => title),
        rows,
      );
    for (const notice of noticesOf(track)) print(notice);
  }
  for (const { title, columns, rows } of groupTables(report)) {
    print(`\n${title}`);
    printTable(
      columns.map((column) => column.title),
      rows,
    );
  }
}
