import type { TextTable } from '../wording.ts';
import { COLUMN_GAP_EMS, layOut, type Column, type Part } from './layout.ts';
import { typeset, widthOf, wrap } from './text.ts';

/** About seven lines. A longer caption would push a full table off its page. */
const CAPTION_EMS = 210;
const PROSE_WORD_EMS = 12;
/** LaTeX stops when too many tables wait for a page. */
const MOST_WAITING_TABLES = 16;

export interface CaptionedTable extends TextTable {
  caption: string;
  /** They end the caption if there is room, and else follow the table. */
  notices?: string[];
}

function specOf({ numeric, ems, wraps }: Column): string {
  return wraps ? `p{${ems.toFixed(2)}em}` : numeric ? 'r' : 'l';
}

function headingOf({ heading, numeric, wraps }: Column): string {
  const lines = heading.map((line) => typeset(line));
  if (wraps || lines.length < 2) return lines.join(' ');
  return `\\begin{tabular}[b]{@{}${numeric ? 'r' : 'l'}@{}}${lines.join('\\\\')}\\end{tabular}`;
}

function float(caption: string, { columns, rows }: Part): string {
  const line = (cells: string[]): string => `    ${cells.join(' & ')} \\\\`;
  const cellOf = (text: string, at: number): string => typeset(text, columns[at]?.wraps ? columns[at].ems : Infinity);
  return [
    '\\begin{table}[htbp]',
    '  \\centering',
    `  \\caption{${typeset(caption, PROSE_WORD_EMS)}}`,
    `  \\smallskip\\footnotesize\\setlength{\\tabcolsep}{${COLUMN_GAP_EMS / 2}em}`,
    // LaTeX calls \sloppy in each wrapped cell, so this makes the cells ragged with no package.
    ...(columns.some(({ wraps }) => wraps) ? ['  \\renewcommand{\\sloppy}{\\rightskip=0pt plus 1fil\\relax}'] : []),
    `  \\begin{tabular}{${columns.map(specOf).join('')}}`,
    '    \\hline',
    line(columns.map(headingOf)),
    '    \\hline',
    ...rows.map((row) => line(row.map(cellOf))),
    '    \\hline',
    '  \\end{tabular}',
    '\\end{table}',
  ].join('\n');
}

function blocksOf(table: CaptionedTable): string[] {
  const { caption, notices = [] } = table;
  const whole = [caption, ...notices].join(' ');
  const fits = widthOf(whole) <= CAPTION_EMS;
  const [head = ''] = wrap(caption, CAPTION_EMS);
  const status = notices.some((notice) => notice.startsWith('Provisional')) ? ' Provisional.' : '';
  const text = fits ? whole : `${head}${status}${notices.length > 0 ? ' See the notes in the text.' : ''}`;
  const floats = layOut(table).map((part, at, { length }) =>
    float(length > 1 ? `${text} Part ${at + 1} of ${length}.` : text, part),
  );
  if (fits || notices.length === 0) return floats;
  const notes = [`Notes on ${head}`, ...notices].map((note) => `${typeset(note, PROSE_WORD_EMS)}\\par`);
  return [...floats, ['{\\footnotesize\\raggedright', ...notes, '}'].join('\n')];
}

/** Tables to `\input`, which need no package and each fit a page. */
export function latexTables(tables: readonly CaptionedTable[]): string {
  const blocks = tables.flatMap(blocksOf);
  const paged = blocks.map((block, at) => (at > 0 && at % MOST_WAITING_TABLES === 0 ? `\\clearpage\n${block}` : block));
  return `${paged.join('\n\n')}\n`;
}
