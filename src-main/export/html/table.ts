import type { TextTable } from '../wording.ts';
import { markup, type Markup } from './markup.ts';

export function table(kind: string, columns: TextTable['columns'], rows: (string | Markup)[][]): Markup {
  const classOf = (at: number): string => (columns[at]?.numeric ? 'number' : 'text');
  const head = columns.map(({ title }, at) => markup`<th scope="col" class="${classOf(at)}">${title}</th>`);
  const body = rows.map(
    (row) => markup`<tr>${row.map((cell, at) => markup`<td class="${classOf(at)}">${cell}</td>`)}</tr>\n`,
  );
  return markup`<table class="${kind}"><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table>`;
}
