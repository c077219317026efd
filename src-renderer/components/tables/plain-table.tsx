import type { ReactNode } from 'react';
import './table.css';
import type { Column } from './table.tsx';

interface PlainTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** It scrolls after about ten rows, so that the cards below it stay in reach. */
  capped?: boolean;
}

/** A short table that is as tall as its rows, for a card. */
export function PlainTable<Row>({ label, columns, rows, rowKey, capped = false }: PlainTableProps<Row>): ReactNode {
  return (
    <div className="plain-table" data-capped={capped} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ title, header, width, align }) => (
              <th
                key={title}
                scope="col"
                data-align={align}
                style={typeof width === 'number' ? { width, minWidth: width } : undefined}
              >
                {header ?? title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {columns.map(({ title, align, cell }) => (
                <td key={title} data-align={align}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
