import { CircleAlert } from 'lucide-react';
import { use, useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { Checkbox } from '../../components/controls/fields.tsx';
import { Toolbar } from '../../components/layout/page.tsx';
import { Notice, ProblemText } from '../../components/layout/states.tsx';
import { formatBytes, formatCount, plural } from '../../components/text/format.ts';
import { MaskContext } from '../mask.ts';
import { PlainText } from '../plain-text.tsx';
import { logApi } from './api.ts';
import { LogRows } from './log-rows.tsx';
import { SearchBox } from './search-box.tsx';
import { useLogSearch } from './use-log-search.ts';
import { ROW_PIXELS, useRowScroll } from './use-row-scroll.ts';
import './log.css';

const PAGE_ROWS = 100;
const POLL_MILLISECONDS = 400;
const ERROR_POLL_MILLISECONDS = 4000;
const STORED = { live: false, keepPrevious: true };

export interface LogReaderProps {
  /** A stored log's hash, or the id of one that is being written. */
  log: string;
  label: string;
  live?: boolean;
  /** At the start of the toolbar. */
  controls?: ReactNode;
  /** At its end. */
  actions?: ReactNode;
}

export function LogReader({ log, label, live = false, controls, actions }: LogReaderProps): ReactNode {
  const mask = use(MaskContext);
  const [top, setTop] = useState(0);
  const [following, setFollowing] = useState(live);
  // A row to keep in view until the reader scrolls. A search may name it before this page knows of that many rows.
  const [goal, setGoal] = useState<{ row: number } | null>(null);
  const moved = useRef(false);
  const from = Math.max(0, Math.floor(top / PAGE_ROWS) - 1) * PAGE_ROWS;
  const query = { from: String(from), count: String(4 * PAGE_ROWS) };
  const { data: page, problem } = useResource(
    logApi.rows,
    { param: { log }, query },
    { ...STORED, pollMs: (last) => last !== undefined && (live || !last.extent.complete) && POLL_MILLISECONDS },
  );
  const extent = page?.extent;
  const rows = extent?.rows ?? 0;
  const error = useResource(logApi['first-error'], page === undefined ? null : { param: { log } }, {
    ...STORED,
    version: live,
    pollMs: () => live && ERROR_POLL_MILLISECONDS,
  }).data?.error;

  const { scroller, viewPixels, contentPixels, moveTo, onScroll } = useRowScroll(rows, top, (row, byUser) => {
    setTop(row);
    if (!byUser) return;
    moved.current = true;
    setGoal(null);
    if (live) setFollowing(row + viewPixels / ROW_PIXELS >= rows - 1);
  });
  const show = (row: number): void => {
    moved.current = true;
    setFollowing(false);
    setGoal({ row });
  };
  const search = useLogSearch(log, show);
  const goalKnown = goal !== null && goal.row < rows && viewPixels > 0;
  const reachGoal = useEffectEvent(() => goalKnown && moveTo(Math.round(goal.row - viewPixels / ROW_PIXELS / 3)));
  useLayoutEffect(() => void reachGoal(), [goal, goalKnown, viewPixels, extent?.complete]);
  const follow = useEffectEvent(() => following && moveTo(Infinity));
  useLayoutEffect(() => void follow(), [following, rows, viewPixels]);
  const openAtError = useEffectEvent(() => error && !live && !moved.current && show(error.row));
  useEffect(() => void openAtError(), [error]);
  useCommands([
    {
      id: 'log.error',
      title: 'Jump to the first error',
      keys: ['e'],
      enabled: !!error,
      run: () => show(error?.row ?? 0),
    },
    { id: 'log.follow', title: 'Follow the log', keys: ['f'], enabled: live, run: () => setFollowing(!following) },
  ]);

  return (
    <div className="fill compact-toolbar">
      <Toolbar>
        {controls}
        <SearchBox search={search} />
        <span className="spacer" />
        {live && <Checkbox label="Follow" value={following} onChange={setFollowing} />}
        {actions}
      </Toolbar>
      {(problem ?? extent?.problem) && (
        <Notice tone="warn">{problem ? <ProblemText problem={problem} /> : extent?.problem}</Notice>
      )}
      {error && (
        <button type="button" className="log-error row" title={mask(error.text)} onClick={() => show(error.row)}>
          <CircleAlert />
          <strong>First error, line {formatCount(error.line)}</strong>
          <code className="truncate">
            <PlainText text={mask(error.text)} />
          </code>
        </button>
      )}
      <div ref={scroller} className="scroll code" role="region" aria-label={label} tabIndex={0} onScroll={onScroll}>
        <div style={{ height: contentPixels }}>
          {page && (
            <LogRows
              {...{ page, top, viewPixels }}
              lines={page.extent.lines}
              query={search.query}
              hitRow={search.rows[search.index]}
              errorRow={error?.row}
            />
          )}
        </div>
      </div>
      <div className="log-status row muted figure">
        {extent?.complete && rows === 0 && (live ? 'Nothing has been printed yet.' : 'Nothing was printed.')}
        {extent && rows > 0 && `${plural(extent.lines, 'line')} · ${formatBytes(extent.bytes)}`}
        {extent?.complete === false && ' so far'}
        <span className="spacer" />
        {!live && (
          <a href={logApi.download.$url({ param: { log } }).href} download>
            Save
          </a>
        )}
      </div>
    </div>
  );
}
