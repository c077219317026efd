import { Star, ThumbsDown, ThumbsUp, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Board, BoardTest, TestAction } from '../../../src-main/workflows/rebuttal/index.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { FilterBar, FilterSelect } from '../../components/controls/filter-bar.tsx';
import { Toolbar } from '../../components/layout/page.tsx';
import { Panes } from '../../components/layout/panes.tsx';
import { plural } from '../../components/text/format.ts';
import { STANDING_BADGES, StandingBadge, standingsOf } from './badges.tsx';
import { Evidence } from './evidence.tsx';
import { KillMatrix } from './kill-matrix.tsx';
import { MotionDialog, type Pending } from './motion-dialog.tsx';
import { TestList } from './test-list.tsx';

const STATUS_OPTIONS = [
  { value: 'undecided', label: 'Undecided' },
  ...Object.entries(STANDING_BADGES).map(([value, { word }]) => ({ value, label: word })),
];

const ACTIONS = [
  { action: 'accept', word: 'Accept', key: '1', icon: ThumbsUp },
  { action: 'reject', word: 'Reject', key: '2', icon: ThumbsDown },
  { action: 'undo', word: 'Undo', key: 'u', icon: Undo2 },
] as const;

function canTake({ status, ruling, case: caseId }: BoardTest, action: TestAction): boolean {
  if (action === 'undo') return ruling !== null;
  return caseId !== '' && ruling?.decision.ruling !== action && (action === 'reject' || status === 'valid');
}

export function Curation({ board }: { board: Board }): ReactNode {
  const { text = '', case: caseId, status, test: testId, patch } = useParams();
  const [marked, setMarked] = useState<ReadonlySet<string>>(new Set());
  const [pending, setPending] = useState<Pending | null>(null);
  const all = board.cases.flatMap(({ tests }) => tests);
  const shown = all.filter(
    (test) =>
      test.id.toLowerCase().includes(text.toLowerCase()) &&
      (caseId ?? test.case) === test.case &&
      (status === undefined ||
        (status === 'undecided' ? test.ruling === null : standingsOf(test).some((each) => each === status))),
  );
  const test = all.find(({ id }) => id === testId) ?? shown[0];
  const subject = board.cases.find(({ id }) => id === test?.case);
  const named = subject?.patches.findIndex(({ side }) => side === patch) ?? -1;
  const column = named >= 0 ? named : Math.max(0, test?.cells.findIndex((cell) => cell?.passed === false) ?? 0);

  const closed = new Set(board.tracks.flatMap(({ id, closedBy }) => (closedBy === null ? [] : id)));
  const sealed = new Set(board.cases.flatMap(({ id, track }) => (closed.has(track ?? '') ? id : [])));
  // A mark that a filter hides decides nothing.
  const bulk = shown.filter(({ id }) => marked.has(id));
  const targetsOf = (action: TestAction): BoardTest[] =>
    (bulk.length > 0 ? bulk : test ? [test] : []).filter((each) => canTake(each, action) && !sealed.has(each.case));
  const move = (action: TestAction): void =>
    setPending({ action, ids: targetsOf(action).map(({ id }) => id), tests: targetsOf(action) });
  const mark = (ids: string[], on: boolean): void =>
    setMarked(new Set(on ? [...marked, ...ids] : [...marked].filter((id) => !ids.includes(id))));
  const smallest = shown.filter(({ inSmallestSet }) => inSmallestSet).map(({ id }) => id);
  useCommands([
    ...ACTIONS.map(({ action, word, key }) => ({
      id: `rebuttal.${action}`,
      title: `${word} the test, or all that are marked`,
      keys: [key],
      enabled: targetsOf(action).length > 0,
      run: () => move(action),
    })),
    {
      id: 'rebuttal.mark',
      title: 'Mark the test',
      keys: ['x'],
      run: () => test && mark([test.id], !marked.has(test.id)),
    },
    {
      id: 'rebuttal.mark-all',
      title: 'Mark all, or none',
      keys: ['Shift+x'],
      run: () =>
        mark(
          shown.map(({ id }) => id),
          bulk.length < shown.length,
        ),
    },
    {
      id: 'rebuttal.smallest',
      title: 'Mark the smallest set that keeps every kill',
      keys: ['m'],
      run: () => setMarked(new Set(smallest)),
    },
  ]);

  return (
    <>
      <FilterBar
        noun="test"
        text={text}
        onText={(value) => setParams({ text: value })}
        shown={shown.length}
        total={all.length}
        onClear={() => setParams({ text: null, case: null, status: null })}
      >
        <FilterSelect
          label="Case"
          value={caseId}
          options={[...new Set(all.map((each) => each.case))].filter(Boolean)}
          onChange={(value) => setParams({ case: value, test: null })}
        />
        <FilterSelect
          label="Status"
          value={status}
          options={STATUS_OPTIONS}
          onChange={(value) => setParams({ status: value, test: null })}
        />
        <Button
          icon={Star}
          disabled={smallest.length === 0}
          title="The fewest tests that keep every kill (M)"
          onClick={() => setMarked(new Set(smallest))}
        >
          Mark the smallest set
        </Button>
      </FilterBar>
      <Panes id="rebuttal" orientation="vertical" sizes={[52, 48]}>
        <Panes id="rebuttal-tests" sizes={[62, 38]}>
          <TestList tests={shown} selected={test?.id ?? null} marked={marked} onMark={mark} />
          <div className="fill">{subject && test && <KillMatrix subject={subject} test={test} column={column} />}</div>
        </Panes>
        <section className="fill" aria-label="The test">
          <Toolbar>
            <h2 className="truncate">{test?.id ?? 'No test is selected'}</h2>
            {test && standingsOf(test).map((standing) => <StandingBadge key={standing} standing={standing} />)}
            <span className="spacer" />
            {bulk.length > 0 && <strong role="status">{plural(bulk.length, 'test')} marked</strong>}
            {ACTIONS.map(({ action, word, key, icon }) => (
              <Button key={action} icon={icon} disabled={targetsOf(action).length === 0} onClick={() => move(action)}>
                {word} <kbd aria-hidden>{key.toUpperCase()}</kbd>
              </Button>
            ))}
          </Toolbar>
          {subject && test && <Evidence subject={subject} test={test} column={column} />}
        </section>
      </Panes>
      {pending && (
        <MotionDialog pending={pending} onDecided={() => setMarked(new Set())} onClose={() => setPending(null)} />
      )}
    </>
  );
}
