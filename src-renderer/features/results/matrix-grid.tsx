import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useRef, type MouseEvent, type ReactNode } from 'react';
import type { ResultRow } from '../../../src-main/court/list-results.ts';
import { useCommands } from '../../app/commands.ts';
import { ROW_PIXELS } from '../../components/table.tsx';
import { ResultStatus } from './result-status.tsx';
import { keyOf, moveCursor, openResult, toggleMarks, toggleMatching, useCursor, useFilter, useMarks } from './store.ts';

const CASE_PIXELS = 216;
const TEAM_PIXELS = 140;

export interface InView {
  firstCase: number;
  lastCase: number;
  firstTeam: number;
  lastTeam: number;
}

interface MatrixGridProps {
  cases: { id: string; track: string }[];
  teams: string[];
  /** Those in and around the view. */
  cells: ResultRow[];
  onView: (inView: InView) => void;
}

function onCellClick(event: MouseEvent, row: ResultRow): void {
  if (!event.ctrlKey && !event.metaKey && !event.shiftKey) return openResult(row);
  moveCursor(row);
  toggleMarks([row]);
}

export function MatrixGrid({ cases, teams, cells, onView }: MatrixGridProps): ReactNode {
  const filter = useFilter();
  const cursor = useCursor();
  const { marks } = useMarks();
  const scroller = useRef<HTMLDivElement>(null);
  const getScrollElement = (): HTMLElement | null => scroller.current;
  const down = useVirtualizer({
    count: cases.length,
    getScrollElement,
    estimateSize: () => ROW_PIXELS,
    paddingStart: ROW_PIXELS,
    scrollPaddingStart: ROW_PIXELS,
    overscan: 6,
  });
  const across = useVirtualizer({
    count: teams.length,
    getScrollElement,
    estimateSize: () => TEAM_PIXELS,
    paddingStart: CASE_PIXELS,
    scrollPaddingStart: CASE_PIXELS,
    overscan: 2,
    horizontal: true,
  });
  const [rows, columns] = [down.getVirtualItems(), across.getVirtualItems()];
  const [firstCase, lastCase] = [rows[0]?.index ?? 0, rows.at(-1)?.index ?? 0];
  const [firstTeam, lastTeam] = [columns[0]?.index ?? 0, columns.at(-1)?.index ?? 0];
  useEffect(
    () => onView({ firstCase, lastCase, firstTeam, lastTeam }),
    [onView, firstCase, lastCase, firstTeam, lastTeam],
  );

  const cellAt = new Map(cells.map((cell) => [keyOf(cell), cell]));
  const cursorKey = cursor && keyOf(cursor);
  const [y, x] = [cases.findIndex(({ id }) => id === cursor?.case), teams.findIndex((team) => team === cursor?.team)];
  const reveal = useEffectEvent(() => {
    if (y >= 0) down.scrollToIndex(y);
    if (x >= 0) across.scrollToIndex(x);
  });
  useEffect(() => reveal(), [cursorKey]);

  const move = (dy: number, dx: number) => (): void => {
    const [subject, team] = y < 0 || x < 0 ? [cases[0], teams[0]] : [cases[y + dy], teams[x + dx]];
    scroller.current?.focus({ preventScroll: true });
    if (subject !== undefined && team !== undefined) moveCursor({ team, case: subject.id });
  };
  const underCursor = cellAt.get(cursorKey ?? '');
  useCommands([
    { id: 'list.next', title: 'Next case', keys: ['j', 'ArrowDown'], run: move(1, 0) },
    { id: 'list.previous', title: 'Previous case', keys: ['k', 'ArrowUp'], run: move(-1, 0) },
    { id: 'matrix.right', title: 'Next team', keys: ['l', 'ArrowRight'], run: move(0, 1) },
    { id: 'matrix.left', title: 'Previous team', keys: ['h', 'ArrowLeft'], run: move(0, -1) },
    { id: 'list.open', title: 'Open the result', keys: ['Enter'], run: () => underCursor && openResult(underCursor) },
  ]);

  const isCursorShown = y >= firstCase && y <= lastCase && x >= firstTeam && x <= lastTeam;
  return (
    <div
      ref={scroller}
      className="matrix"
      role="grid"
      tabIndex={0}
      aria-label="Results by case and team"
      aria-multiselectable
      aria-rowcount={cases.length + 1}
      aria-colcount={teams.length + 1}
      aria-activedescendant={isCursorShown ? 'matrix-cursor' : undefined}
    >
      <div role="rowgroup" style={{ height: down.getTotalSize(), minWidth: across.getTotalSize() }}>
        <div className="matrix-head" role="row" aria-rowindex={1}>
          <div className="matrix-case" role="columnheader" style={{ width: CASE_PIXELS }}>
            Case
          </div>
          {columns.map(({ index, start, size }) => (
            <div
              key={index}
              className="matrix-cell"
              role="columnheader"
              aria-colindex={index + 2}
              style={{ left: start, width: size }}
              title={`Select the results of ${teams[index]}`}
              onClick={() => toggleMatching({ ...filter, team: teams[index] })}
            >
              <span className="truncate">{teams[index]}</span>
            </div>
          ))}
        </div>
        {rows.map(({ index: caseIndex, start: top }) => {
          const { id = '', track } = cases[caseIndex] ?? {};
          return (
            <div key={id} className="matrix-row" role="row" aria-rowindex={caseIndex + 2} style={{ top }}>
              <div
                className="matrix-case"
                role="rowheader"
                style={{ width: CASE_PIXELS }}
                title={`Select the results on ${id}`}
                onClick={() => toggleMatching({ ...filter, case: id })}
              >
                <span className="truncate spacer">{id}</span>
                {track !== cases[caseIndex - 1]?.track && <span className="count">{track}</span>}
              </div>
              {columns.map(({ index, start, size }) => {
                const key = keyOf({ team: teams[index] ?? '', case: id });
                const cell = cellAt.get(key);
                return (
                  <div
                    key={key}
                    id={key === cursorKey ? 'matrix-cursor' : undefined}
                    className="matrix-cell"
                    role="gridcell"
                    aria-colindex={index + 2}
                    aria-selected={marks.has(key)}
                    data-result={cell && key}
                    style={{ left: start, width: size }}
                    title={cell?.failure?.message}
                    onClick={(event) => cell && onCellClick(event, cell)}
                  >
                    {cell && <ResultStatus row={cell} />}
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}
