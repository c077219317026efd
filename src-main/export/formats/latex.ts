import type { Report, TrackReport } from '../../scoring/index.ts';
import type { Edition } from '../edition.ts';
import { describeExtent, noticesOf, reportTitle, standingsTable, trackTitle } from '../wording.ts';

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

function table(report: Report, track: TrackReport): string {
  const { columns, rows } = standingsTable(track);
  const line = (cells: string[]): string => `    ${cells.map(escape).join(' & ')} \\\\`;
  const caption = [`${reportTitle(report)}.`, `${trackTitle(track)} (${describeExtent(track)}).`, ...noticesOf(track)];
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
  return `${report.tracks.map((track) => table(report, track)).join('\n\n')}\n`;
}
