import { labelTables } from '../counts.ts';
import type { Edition } from '../edition.ts';
import { groupTables } from '../sub-tracks.ts';
import {
  describeExtent,
  effortTable,
  noticesOf,
  reportTitle,
  standingsTable,
  trackTitle,
  type TextTable,
} from '../wording.ts';

/** Also breaks what GitHub would link by itself: addresses, `www.` and mentions. */
function escape(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/[\\`*_[\]<>|~&#$@!]|:(?=\S)|(?<=www)\./gi, '\\$&');
}

function table({ columns, rows }: TextTable): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map(({ title }) => escape(title))),
    line(columns.map(({ numeric }) => (numeric ? '---:' : '---'))),
    ...rows.map((row) => line(row.map(escape))),
  ].join('\n');
}

export function writeMarkdown({ report }: Edition): string {
  const sections = report.tracks.flatMap((track) => [
    `## ${escape(trackTitle(track))}`,
    `${describeExtent(track)}.`,
    ...noticesOf(track).map((notice) => `> ${escape(notice)}`),
    table(standingsTable(track)),
    ...labelTables(track).map(table),
    table(effortTable(track)),
  ]);
  const groups = groupTables(report).flatMap((group) => [`## ${escape(group.title)}`, table(group)]);
  return `${[`# ${escape(reportTitle(report))}`, ...sections, ...groups].join('\n\n')}\n`;
}
