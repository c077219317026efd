import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import type { MatrixPart } from '../../../../src-main/competition/index.ts';
import { call, problemOf } from '../../../app/api/client.ts';
import { useCommands } from '../../../app/commands/commands.ts';
import { toastProblem } from '../../../components/dialogs/toast.tsx';
import { ROW_PIXELS } from '../../../components/tables/table.tsx';
import { Name } from '../../../components/text/name.tsx';
import { nameShortener } from '../../../components/text/short-names.ts';
import { cellAt, onCellClick } from './cells.ts';
import { fetchWholeAxes, isWhole, itemAt, placeOf, stepFrom, type Axes } from './matrix-axes.ts';
import { ResultStatus } from '../result-status.tsx';
import {
  api,
  cursorNow,
  keyOf,
  moveCursor,
  openResult,
  toggleMatching,
  useCursor,
  useFilter,
  useMarks,
} from '../store.ts';

const CASE_PIXELS = 216;
const TEAM_PIXELS = 140;
const MOST_TEAM_LETTERS = 28;

export interface InView {
  firstCase: number;
  lastCase: number;
  firstTeam: number;
  lastTeam: number;
}

interface MatrixGridProps {
  /** In and around the view. */
  part: MatrixPart;
  onView: (inView: InView) => void;
}

export function MatrixGrid({ part, onView }: MatrixGridProps): ReactNode {
  const { cases, teams } = part;
  const filter = useFilter();
  const cursor = useCursor();
  const { marks } = useMarks();
  const scroller = useRef<HTMLDivElement>(null);
  const getScrollElement = (): HTMLElement | null => scroller.current;
  const down = useVirtualizer({
    count: cases.count,
    getScrollElement,
    estimateSize: () => ROW_PIXELS,
    paddingStart: ROW_PIXELS,
    scrollPaddingStart: ROW_PIXELS,
    overscan: 6,
  });
  const across = useVirtualizer({
    count: teams.count,
    getScrollElement,
    estimateSize: () => TEAM_PIXELS,
    paddingStart: CASE_PIXELS,
    scrollPaddingStart: CASE_PIXELS,
    overscan: 2,
    horizontal: true,
  });
  const [rows, inView] = [down.getVirtualItems(), across.getVirtualItems()];
  const [firstCase, lastCase] = [rows[0]?.index ?? 0, rows.at(-1)?.index ?? 0];
  const [firstTeam, lastTeam] = [inView[0]?.index ?? 0, inView.at(-1)?.index ?? 0];
  const columns = inView.flatMap((column) => {
    const team = itemAt(teams, column.index);
    return team === undefined ? [] : { ...column, team };
  });
  useEffect(
    () => onView({ firstCase, lastCase, firstTeam, lastTeam }),
    [onView, firstCase, lastCase, firstTeam, lastTeam],
  );

  const cursorKey = cursor && keyOf(cursor);
  const [y, x] = placeOf(part, cursor) ?? [-1, -1];
  const whenFetched = <Answer,>(request: Promise<Answer>, use: (answer: Answer) => void): void =>
    void request.then(
      (answer) => scroller.current !== null && use(answer),
      (error: unknown) => toastProblem(problemOf(error)),
    );
  const scrollToCursor = (known: Axes): void => {
    const place = placeOf(known, cursorNow());
    if (place === null) return;
    down.scrollToIndex(place[0]);
    across.scrollToIndex(place[1]);
  };
  const reveal = useEffectEvent(() => {
    if (cursor === null || y >= 0 || isWhole(part)) scrollToCursor(part);
    else whenFetched(fetchWholeAxes(filter), scrollToCursor);
  });
  useEffect(() => reveal(), [cursorKey]);

  const move = (dy: number, dx: number) => (): void => {
    const tryStep = (known: Axes): boolean => {
      const next = stepFrom(known, cursorNow(), dy, dx);
      if (next !== null) moveCursor(next);
      return next !== null;
    };
    scroller.current?.focus({ preventScroll: true });
    if (!tryStep(part)) whenFetched(fetchWholeAxes(filter), tryStep);
  };
  const open = (): void => {
    const cell = cellAt(part, y, x);
    if (cell !== undefined) return openResult(cell);
    if (cursor === null || y >= 0) return;
    // In the query the cursor takes the place of these two filters, which may hide it.
    if ((filter.team ?? cursor.team) !== cursor.team || (filter.case ?? cursor.case) !== cursor.case) return;
    const query = { ...filter, ...cursor, from: '0', to: '1' };
    whenFetched(call(api.list.$get({ query })), ({ rows: [row] }) => row && openResult(row));
  };
  useCommands([
    { id: 'list.next', title: 'Next case', keys: ['j', 'ArrowDown'], run: move(1, 0) },
    { id: 'list.previous', title: 'Previous case', keys: ['k', 'ArrowUp'], run: move(-1, 0) },
    { id: 'matrix.right', title: 'Next team', keys: ['l', 'ArrowRight'], run: move(0, 1) },
    { id: 'matrix.left', title: 'Previous team', keys: ['h', 'ArrowLeft'], run: move(0, -1) },
    { id: 'list.open', title: 'Open the result', keys: ['Enter'], run: open },
  ]);

  const shorten = nameShortener(teams.items, MOST_TEAM_LETTERS);
  const isCursorShown = y >= firstCase && y <= lastCase && x >= firstTeam && x <= lastTeam;
  return (
    <div
      ref={scroller}
      className="matrix"
      role="grid"
      tabIndex={0}
      aria-label="Results by case and team"
      aria-multiselectable
      aria-rowcount={cases.count + 1}
      aria-colcount={teams.count + 1}
      aria-activedescendant={isCursorShown ? 'matrix-cursor' : undefined}
    >
      <div role="rowgroup" style={{ height: down.getTotalSize(), minWidth: across.getTotalSize() }}>
        <div className="matrix-head" role="row" aria-rowindex={1}>
          <div className="matrix-case" role="columnheader" style={{ width: CASE_PIXELS }}>
            Case
          </div>
          {columns.map(({ index, start, size, team }) => (
            <div
              key={index}
              className="matrix-cell"
              role="columnheader"
              aria-colindex={index + 2}
              style={{ left: start, width: size }}
              title={`Select the results of ${team}`}
              onClick={() => toggleMatching({ ...filter, team })}
            >
              <Name letters={16}>{shorten(team)}</Name>
            </div>
          ))}
        </div>
        {rows.map(({ index: caseIndex, start: top }) => {
          const { id } = itemAt(cases, caseIndex) ?? {};
          if (id === undefined) return null;
          return (
            <div key={id} className="matrix-row" role="row" aria-rowindex={caseIndex + 2} style={{ top }}>
              <div
                className="matrix-case"
                role="rowheader"
                style={{ width: CASE_PIXELS }}
                title={`Select the results on ${id}`}
                onClick={() => toggleMatching({ ...filter, case: id })}
              >
                <Name>{id}</Name>
              </div>
              {columns.map(({ index, start, size, team }) => {
                const key = keyOf({ team, case: id });
                const cell = cellAt(part, caseIndex, index);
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
                    title={cell?.message}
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
