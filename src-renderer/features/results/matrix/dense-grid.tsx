import { memo, useEffect, useRef, type CSSProperties, type ReactNode } from 'react';
import type { DensePage, MatrixPart } from '../../../../src-main/competition/index.ts';
import { LABELS } from '../../../../src-main/model/browser.ts';
import { useCommands } from '../../../app/commands/commands.ts';
import { STATUS_BADGES, type Status } from '../../../components/text/badge.tsx';
import { nameShortener } from '../../../components/text/short-names.ts';
import type { ShownResult } from '../result-status.tsx';
import {
  cursorNow,
  keyOf,
  moveCursor,
  openResult,
  toggleMatching,
  useCursor,
  useFilter,
  useMarks,
  type PairIds,
} from '../store.ts';
import { cellAt, onCellClick } from './cells.ts';
import { placeOf, stepFrom } from './matrix-axes.ts';

const LETTER_PIXELS = 6.8;
const MOST_TEAM_LETTERS = 38;

/** One status for a whole result. Several patches show as their best label. */
export function statusOf(result: Omit<ShownResult, keyof PairIds>): Status {
  if (result.void) return 'void';
  if (result.disqualified) return 'disqualified';
  if (result.outcome === null || result.stale) return 'pending';
  if (result.outcome !== 'judged') return result.outcome;
  return LABELS.findLast((label) => result.labels.includes(label)) ?? result.outcome;
}

interface TeamCellsProps {
  part: MatrixPart;
  teamIndex: number;
  /** The case that the cursor is on, if it is in this row. */
  cursorCase: string | undefined;
  onPoint: (pair: PairIds | null) => void;
}

// Memoized, so that a move of the mouse or the cursor does not draw 3,000 cells again.
const TeamCells = memo(function TeamCells({ part, teamIndex, cursorCase, onPoint }: TeamCellsProps): ReactNode {
  const { marks } = useMarks();
  const team = part.teams.items[teamIndex] ?? '';
  return part.cases.items.map(({ id }, at) => {
    const cell = cellAt(part, part.cases.from + at, teamIndex);
    const [pair, status] = [{ team, case: id }, cell && statusOf(cell)];
    return (
      <div
        key={id}
        id={id === cursorCase ? 'matrix-cursor' : undefined}
        className="dense-cell"
        role="gridcell"
        aria-label={status && STATUS_BADGES[status].word}
        aria-selected={marks.has(keyOf(pair))}
        title={`${team} on ${id}`}
        data-result={cell && keyOf(pair)}
        data-status={status}
        data-tone={status && STATUS_BADGES[status].tone}
        onMouseEnter={() => onPoint(pair)}
        onClick={(event) => cell && onCellClick(event, cell)}
      />
    );
  });
});

/** Teams down and cases across, under a bar for each case that shows how many teams solve it. */
export function DenseGrid({ page, onPoint }: { page: DensePage; onPoint: TeamCellsProps['onPoint'] }): ReactNode {
  const { part, solvers } = page;
  const filter = useFilter();
  const cursor = useCursor();
  const grid = useRef<HTMLDivElement>(null);
  const shorten = nameShortener(part.teams.items, MOST_TEAM_LETTERS);
  const longestName = Math.max(0, ...part.teams.items.map((team) => shorten(team).length));
  const place = placeOf(part, cursor);
  useEffect(
    () => void grid.current?.querySelector('#matrix-cursor')?.scrollIntoView({ block: 'nearest' }),
    [cursor?.team],
  );
  const move = (cases: number, teams: number) => (): void => {
    const onPage = { ...part, cases: { ...part.cases, from: 0, count: part.cases.items.length } };
    const next = stepFrom(onPage, cursorNow(), cases, teams);
    if (next !== null) moveCursor(next);
    onPoint(null);
    grid.current?.focus({ preventScroll: true });
  };
  const open = (): void => {
    const cell = place && cellAt(part, ...place);
    if (cell) openResult(cell);
  };
  useCommands([
    { id: 'list.next', title: 'Next team', keys: ['j', 'ArrowDown'], run: move(0, 1) },
    { id: 'list.previous', title: 'Previous team', keys: ['k', 'ArrowUp'], run: move(0, -1) },
    { id: 'matrix.right', title: 'Next case', keys: ['l', 'ArrowRight'], run: move(1, 0) },
    { id: 'matrix.left', title: 'Previous case', keys: ['h', 'ArrowLeft'], run: move(-1, 0) },
    { id: 'list.open', title: 'Open the result', keys: ['Enter'], run: open },
  ]);
  return (
    <div
      ref={grid}
      className="dense"
      style={{ '--team-width': `${longestName * LETTER_PIXELS}px` } as CSSProperties}
      role="grid"
      tabIndex={0}
      aria-label="Results by team and case"
      aria-multiselectable
      aria-activedescendant={place ? 'matrix-cursor' : undefined}
      onMouseLeave={() => onPoint(null)}
    >
      <div className="dense-head" role="row">
        <div className="dense-team muted" role="columnheader">
          Solved by
        </div>
        {part.cases.items.map(({ id }, at) => {
          const { solved = 0, teams = 0 } = solvers[at] ?? {};
          const words = `${id}: solved by ${solved} of ${teams}`;
          return (
            <div
              key={id}
              className="dense-bar"
              role="columnheader"
              aria-label={words}
              title={words}
              data-unsolved={solved === 0}
              onClick={() => toggleMatching({ ...filter, case: id })}
            >
              {solved > 0 && <div style={{ height: `${(100 * solved) / teams}%` }} />}
            </div>
          );
        })}
      </div>
      {part.teams.items.map((team, teamIndex) => (
        <div key={team} className="dense-row" role="row">
          <div
            className="dense-team truncate"
            role="rowheader"
            title={`Select the results of ${team}`}
            onClick={() => toggleMatching({ ...filter, team })}
          >
            {shorten(team)}
          </div>
          <TeamCells
            part={part}
            teamIndex={teamIndex}
            cursorCase={cursor?.team === team ? cursor.case : undefined}
            onPoint={onPoint}
          />
        </div>
      ))}
    </div>
  );
}
