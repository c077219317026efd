import type { TextTable } from '../wording.ts';
import { widthOf, wrap } from './text.ts';

// Sizes are in ems and lines of \footnotesize. They suit LaTeX's article class at 10, 11 and 12 points.
const PAGE_EMS = 38.5;
const PAGE_LINES = 34;
export const COLUMN_GAP_EMS = 0.75;
/** Headings of figures wrap at this width, unless the figures are wider. */
const HEADING_EMS = 6;
/** The least width of a column of text: where that keeps the table whole, and where the table is split anyway. */
const TIGHT_EMS = 6;
const ROOMY_EMS = 11;
const MOST_HEADING_LINES = 8;
const MOST_CELL_LINES = PAGE_LINES - MOST_HEADING_LINES;

export interface Column {
  /** The lines of its title. */
  heading: string[];
  numeric: boolean;
  ems: number;
  /** It is narrower than its widest cell. */
  wraps: boolean;
}

/** As much of a table as fits a page. */
export interface Part {
  columns: Column[];
  rows: string[][];
}

interface Measured {
  title: string;
  numeric: boolean;
  cells: string[];
  /** The width at which no cell wraps. */
  natural: number;
}

const sum = (figures: number[]): number => figures.reduce((total, figure) => total + figure, 0);

function measure({ columns, rows }: TextTable): Measured[] {
  return columns.map(({ title, numeric }, at) => {
    const cells = rows.map((row) => row[at] ?? '');
    const widest = cells.reduce((most, cell) => Math.max(most, widthOf(cell)), 0);
    const heading = wrap(title, Math.max(HEADING_EMS, widest)).map(widthOf);
    return { title, numeric, cells, natural: Math.max(widest, ...heading) };
  });
}

function leastWidth({ numeric, natural }: Measured, textEms: number): number {
  return Math.min(natural, numeric ? ROOMY_EMS : textEms);
}

function spareWidth(columns: Measured[], textEms: number): number {
  return PAGE_EMS - sum(columns.map((column) => leastWidth(column, textEms) + COLUMN_GAP_EMS));
}

function cut(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most - 1), '...'] : lines;
}

/** The columns that must wrap share the spare width equally, and one that needs less leaves the rest to the others. */
function shareWidth(columns: Measured[], textEms: number): Column[] {
  const lack = (column: Measured): number => column.natural - leastWidth(column, textEms);
  const granted = new Map<Measured, number>();
  let spare = Math.max(0, spareWidth(columns, textEms));
  for (const [at, column] of columns.toSorted((a, b) => lack(a) - lack(b)).entries()) {
    const share = Math.min(lack(column), spare / (columns.length - at));
    granted.set(column, share);
    spare -= share;
  }
  return columns.map((column) => {
    const share = granted.get(column) ?? 0;
    const wraps = share < lack(column);
    const ems = wraps ? leastWidth(column, textEms) + share : column.natural;
    return { heading: cut(wrap(column.title, ems), MOST_HEADING_LINES), numeric: column.numeric, ems, wraps };
  });
}

/** Each group starts with the columns that say whose row it is. */
function splitColumns(columns: Measured[]): Measured[][] {
  const keyCount = Math.max(1, columns.findIndex(({ title }) => title === 'Team') + 1);
  const keys = columns.slice(0, keyCount);
  const groups: Measured[][] = [];
  for (const column of columns.slice(keyCount)) {
    const group = groups.at(-1);
    if (group !== undefined && spareWidth([...group, column], ROOMY_EMS) >= 0) group.push(column);
    else groups.push([...keys, column]);
  }
  return groups;
}

function splitRows(measured: Measured[], textEms: number): Part[] {
  const columns = shareWidth(measured, textEms);
  const room = PAGE_LINES - Math.max(...columns.map(({ heading }) => heading.length));
  const pages: string[][][] = [[]];
  let used = 0;
  for (const row of measured[0]?.cells.keys() ?? []) {
    const cells = columns.map(({ ems, wraps }, at) => {
      const text = measured[at]?.cells[row] ?? '';
      const lines = wraps ? wrap(text, ems) : [text];
      const shown = cut(lines, MOST_CELL_LINES);
      return { text: shown === lines ? text : shown.join(' '), lines: shown.length };
    });
    const height = Math.max(1, ...cells.map(({ lines }) => lines));
    if (used + height > room) {
      pages.push([]);
      used = 0;
    }
    used += height;
    pages.at(-1)?.push(cells.map(({ text }) => text));
  }
  return pages.map((rows) => ({ columns, rows }));
}

/** Wraps long text, and splits a table that is still too wide or too long for a page. */
export function layOut(table: TextTable): Part[] {
  const columns = measure(table).filter(({ cells }) => cells.length === 0 || cells.some((cell) => cell !== ''));
  if (spareWidth(columns, TIGHT_EMS) >= 0) return splitRows(columns, TIGHT_EMS);
  return splitColumns(columns).flatMap((group) => splitRows(group, ROOMY_EMS));
}
