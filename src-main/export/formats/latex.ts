import type { Edition } from '../edition.ts';
import { groupTables } from '../sub-tracks.ts';
import { describeExtent, noticesOf, reportTitle, standingsTable, trackTitle, type TextTable } from '../wording.ts';

const COMMANDS = new Map([
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
  // Two hyphens would join into a dash.
  ['-', '-{}'],
]);

function escape(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\~^<>|{}$&#%_]|-(?=-)/g, (character) => COMMANDS.get(character) ?? `\\${character}`);
}

function table(caption: string[], { columns, rows }: TextTable): string {
  const line = (cells: string[]): string => `    ${cells.map(escape).join(' & ')} \\\\`;
  return [
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${escape(caption.join(' '))}}`,
    `  \\begin{tabular}{${columns.map(({ numeric }) => (numeric ? 'r' : 'l')).join('')}}`,
    '    \\hline',
    line(columns.map(({ title }) => title)),
    '    \\hline',
    ...rows.map(line),
    '    \\hline',
    '  \\end{tabular}',
    '\\end{table}',
  ].join('\n');
}

/** Tables to `\input`, which need no package. */
export function writeLatex({ report }: Edition): string {
  const title = `${reportTitle(report)}.`;
  const tracks = report.tracks.map((track) =>
    table([title, `${trackTitle(track)} (${describeExtent(track)}).`, ...noticesOf(track)], standingsTable(track)),
  );
  const groups = groupTables(report).map((group) => table([title, `${group.title}.`], group));
  return `${[...tracks, ...groups].join('\n\n')}\n`;
}
