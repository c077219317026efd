import type { Scoresheet, TrackReport } from '../../scoring/index.ts';
import { markup, type Markup } from '../html/markup.ts';
import { table } from '../html/table.ts';
import { latexTables, type CaptionedTable } from '../latex/tables.ts';
import type { TextTable } from '../wording.ts';

export interface ReportedTrack {
  track: TrackReport;
  sheet: Scoresheet;
}

/** What the report is made of. A string is a paragraph. */
export type Block =
  | string
  | { kind: 'heading'; text: string }
  | { kind: 'list'; summary: string; items: string[] }
  | ({ kind: 'table' } & CaptionedTable)
  | { kind: 'figure'; caption: string; svg: Markup };

export const heading = (text: string): Block => ({ kind: 'heading', text });
export const captioned = (caption: string, content: TextTable): Block => ({ ...content, kind: 'table', caption });

/** A table whose first columns are text and whose other columns are figures. */
export function tableOf(texts: string[], figures: string[], rows: (string | number)[][]): TextTable {
  const columns = [...texts, ...figures].map((title, at) => ({ title, numeric: at >= texts.length }));
  return { columns, rows: rows.map((row) => row.map(String)) };
}

/** The link holds the file itself, so the report needs no script and no other file. */
export function downloadLink(label: string, fileName: string, mediaType: string, content: string): Markup {
  // Through UTF-8 first, since `encodeURIComponent` throws on half of a surrogate pair.
  const data = encodeURIComponent(Buffer.from(content).toString());
  return markup`<a download="${fileName}" href="data:${mediaType};charset=utf-8,${data}">${label}</a>`;
}

/** Numbers the tables and figures as it meets them, and keeps the tables for one LaTeX file. */
export class BlockWriter {
  readonly tables: CaptionedTable[] = [];
  private figureCount = 0;

  /** `context` begins each caption in LaTeX, where a table stands apart from its section. */
  write(block: Block, context: string): Markup {
    if (typeof block === 'string') return markup`<p>${block}</p>\n`;
    switch (block.kind) {
      case 'heading':
        return markup`<h3>${block.text}</h3>\n`;
      case 'list':
        return markup`<details><summary>${block.summary}</summary><p>${block.items.join(', ')}</p></details>\n`;
      case 'table':
        return this.writeTable(block, context);
      case 'figure': {
        const number = ++this.figureCount;
        return markup`<figure><figcaption><b>Figure ${number}.</b> ${block.caption}
${downloadLink('Save as SVG', `figure-${number}.svg`, 'image/svg+xml', block.svg.text)}</figcaption>
<div class="wide">${block.svg}</div></figure>\n`;
      }
    }
  }

  private writeTable(content: CaptionedTable, context: string): Markup {
    const forPaper = { ...content, caption: `${context}. ${content.caption}` };
    const number = this.tables.push(forPaper);
    return markup`<figure><figcaption><b>Table ${number}.</b> ${content.caption}</figcaption>
<div class="wide">${table('figures', content.columns, content.rows)}</div>
<details class="latex"><summary>LaTeX</summary><pre>${latexTables([forPaper])}</pre></details></figure>\n`;
  }
}
