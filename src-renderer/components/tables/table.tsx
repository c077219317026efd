import { useVirtualizer } from '@tanstack/react-virtual';
import {
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import { useCommands } from '../../app/commands/commands.ts';
import { fitColumns, type ColumnSize } from './fit-columns.ts';
import './table.css';

export const ROW_PIXELS = 28;

export interface Column<Row> extends ColumnSize {
  title: string;
  /** Shown in place of the title. */
  header?: ReactNode;
  align?: 'right';
  cell: (row: Row) => ReactNode;
}

/** An array will do. A paged source gives undefined for a row that it has not fetched. */
interface Rows<Row> {
  length: number;
  at(index: number): Row | undefined;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Rows<Row>;
  rowKey: (row: Row) => string;
  /** The selected row's key, so that the selection stays put when rows come and go. */
  selected?: string | null;
  /** By a click, J and K, or the arrows. */
  onSelect?: (row: Row) => void;
  /** By Enter or a double click. */
  onOpen?: (row: Row) => void;
  /** Whether J, K and Enter reach it from anywhere on the screen. Leave it true for only one table. */
  primary?: boolean;
  /** Without the header it is a plain list. */
  header?: boolean;
  rowPixels?: number;
  onRange?: (first: number, last: number) => void;
  empty?: ReactNode;
}

/** A virtualized table that fills its parent. */
export function Table<Row>(props: TableProps<Row>): ReactNode {
  const { label, columns, rows, rowKey, selected = null, onSelect, onOpen, onRange, empty } = props;
  const { primary = true, header = true, rowPixels = ROW_PIXELS } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const headerPixels = header ? ROW_PIXELS : 0;
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowPixels,
    paddingStart: headerPixels,
    scrollPaddingStart: headerPixels,
    overscan: 10,
  });
  const items = virtualizer.getVirtualItems();
  const [first, last] = [items[0]?.index ?? 0, items.at(-1)?.index ?? 0];
  const reportRange = useEffectEvent(() => onRange?.(first, last));
  useEffect(() => reportRange(), [first, last]);

  const selectedIndex = selected === null ? -1 : indexOfKey(rows, rowKey, selected);
  const reveal = useEffectEvent(() => selectedIndex >= 0 && virtualizer.scrollToIndex(selectedIndex));
  useEffect(() => void reveal(), [selected]);

  const moveTo = (index: number): void => {
    const target = Math.max(0, Math.min(rows.length - 1, index));
    const row = rows.at(target);
    scroller.current?.focus({ preventScroll: true });
    if (row === undefined) virtualizer.scrollToIndex(target);
    else onSelect?.(row);
  };
  const moveBy = (step: number): void =>
    moveTo(selectedIndex < 0 ? (virtualizer.range?.startIndex ?? 0) : selectedIndex + step);
  const open = (): void => {
    const row = selectedIndex < 0 ? undefined : rows.at(selectedIndex);
    if (row !== undefined) onOpen?.(row);
  };
  useCommands(
    primary && onSelect
      ? [
          { id: 'list.next', title: 'Next row', keys: ['j'], run: () => moveBy(1) },
          { id: 'list.previous', title: 'Previous row', keys: ['k'], run: () => moveBy(-1) },
          ...(onOpen ? [{ id: 'list.open', title: 'Open the row', keys: ['Enter'], run: open }] : []),
        ]
      : [],
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.floor(event.currentTarget.clientHeight / rowPixels) - 1;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[
      event.key
    ];
    if (event.target !== event.currentTarget || !onSelect) return;
    if (step !== undefined) moveBy(step);
    else if (event.key === 'Enter' && onOpen) open();
    else return;
    event.preventDefault();
  };

  const isEmpty = rows.length === 0 && Boolean(empty);
  const [pixels, setPixels] = useState(Infinity);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (element === null) return;
    const observer = new ResizeObserver(() => setPixels(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, [isEmpty]);

  if (isEmpty) return empty;
  const { shown, gridTemplateColumns, minWidth } = fitColumns(columns, pixels);
  return (
    <div
      ref={scroller}
      className="table"
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={rows.length + Number(header)}
      aria-activedescendant={selectedIndex >= first && selectedIndex <= last ? `${id}-${selectedIndex}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize(), minWidth }}>
        {header && (
          <div className="table-head" role="row" aria-rowindex={1} style={{ gridTemplateColumns }}>
            {shown.map(({ title, header: content, align }) => (
              <div key={title} role="columnheader" data-align={align}>
                {content ?? title}
              </div>
            ))}
          </div>
        )}
        {items.map(({ index, start }) => {
          const row = rows.at(index);
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              className="table-row"
              role="row"
              aria-rowindex={index + 1 + Number(header)}
              aria-selected={onSelect && index === selectedIndex}
              style={{ gridTemplateColumns, top: start, height: rowPixels }}
              onClick={(event) => row !== undefined && !isOnLink(event) && onSelect?.(row)}
              onDoubleClick={() => row !== undefined && onOpen?.(row)}
            >
              {shown.map(({ title, align, cell }) => (
                <div key={title} role="gridcell" data-align={align}>
                  {row !== undefined && cell(row)}
                </div>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function isOnLink({ target }: MouseEvent): boolean {
  return target instanceof Element && target.closest('a') !== null;
}

function indexOfKey<Row>(rows: Rows<Row>, rowKey: (row: Row) => string, key: string): number {
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row !== undefined && rowKey(row) === key) return index;
  }
  return -1;
}
