import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DensePage } from '../../../../src-main/competition/index.ts';
import { useResource } from '../../../app/api/resource.ts';
import { useCommands } from '../../../app/commands/commands.ts';
import { useParams } from '../../../app/navigation/router.ts';
import { IconButton } from '../../../components/controls/button.tsx';
import { Select } from '../../../components/controls/fields.tsx';
import { Toolbar } from '../../../components/layout/page.tsx';
import { Loaded } from '../../../components/layout/states.tsx';
import { STATUS_BADGES } from '../../../components/text/badge.tsx';
import { formatCount } from '../../../components/text/format.ts';
import { Filters, NoResults } from '../filters.tsx';
import { ResultStatus } from '../result-status.tsx';
import { api, changeView, useCursor, useFilter, type PairIds } from '../store.ts';
import { cellAt } from './cells.ts';
import { DenseGrid, statusOf } from './dense-grid.tsx';
import { placeOf } from './matrix-axes.ts';
import './dense.css';

const PAGE_CASES = 100;

const ORDERS = [
  { value: 'name', label: 'By name' },
  { value: 'least-solved', label: 'Least solved first' },
  { value: 'most-solved', label: 'Most solved first' },
];

/** The cells are too small for words, so this line describes the cell under the mouse or the cursor. */
function Readout({ page: { part, solvers }, pair }: { page: DensePage; pair: PairIds | null }): ReactNode {
  const [caseIndex, teamIndex] = placeOf(part, pair) ?? [-1, -1];
  const [cell, tally] = [cellAt(part, caseIndex, teamIndex), solvers[caseIndex - part.cases.from]];
  if (!pair || !tally) return <span className="muted spacer truncate">Point at a cell to read it.</span>;
  return (
    <span className="row spacer dense-readout">
      <strong className="truncate">
        {pair.team} on {pair.case}
      </strong>
      {cell && <ResultStatus row={cell} />}
      <span className="muted">
        {tally.solved} of {tally.teams} solve the case
      </span>
    </span>
  );
}

function Sheet({ page, order }: { page: DensePage; order: string }): ReactNode {
  const cursor = useCursor();
  const [pointed, setPointed] = useState<PairIds | null>(null);
  const { from, count, items } = page.part.cases;
  const turn = (pages: number) => (): void => changeView({ from: Math.max(0, from + pages * PAGE_CASES) });
  const [hasPrevious, hasNext] = [from > 0, from + items.length < count];
  useCommands([
    { id: 'dense.previous', title: 'Previous cases', keys: ['p'], enabled: hasPrevious, run: turn(-1) },
    { id: 'dense.next', title: 'Next cases', keys: ['n'], enabled: hasNext, run: turn(1) },
  ]);
  const statuses = new Set(Object.values(page.part.states).flatMap((state) => (state ? statusOf(state) : [])));
  return (
    <>
      <Toolbar>
        <Readout page={page} pair={pointed ?? cursor} />
        <Select
          aria-label="Order of cases"
          value={order}
          options={ORDERS}
          onChange={(chosen) => changeView({ order: chosen, from: null })}
        />
        <span className="muted figure dense-readout">
          Cases {formatCount(from + 1)}–{formatCount(from + items.length)} of {formatCount(count)}
        </span>
        <IconButton icon={ChevronLeft} label="Previous cases" disabled={!hasPrevious} onClick={turn(-1)} />
        <IconButton icon={ChevronRight} label="Next cases" disabled={!hasNext} onClick={turn(1)} />
      </Toolbar>
      <DenseGrid page={page} onPoint={setPointed} />
      <div className="dense-legend muted">
        {Object.entries(STATUS_BADGES).map(
          ([status, { tone, word }]) =>
            statuses.has(status as keyof typeof STATUS_BADGES) && (
              <span key={status} className="row">
                <span className="dense-cell" data-tone={tone} data-status={status} />{' '}
                {status === 'pending' ? `${word}, or out of date` : word}
              </span>
            ),
        )}
      </div>
    </>
  );
}

export function DenseView(): ReactNode {
  const filter = useFilter();
  const { order = 'name', from = '0' } = useParams();
  const query = { ...filter, order, from, count: String(PAGE_CASES) };
  const dense = useResource(api.dense, { query }, { keepPrevious: true });
  return (
    <>
      <Filters shown={dense.data?.shown} total={dense.data?.total} checking={dense.data?.checking} />
      <Loaded resource={dense}>
        {(page) => (page.shown === 0 ? <NoResults total={page.total} /> : <Sheet page={page} order={order} />)}
      </Loaded>
    </>
  );
}
