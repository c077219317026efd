import { ArrowLeftRight, Lock, Package, Plus, SearchX, Stethoscope } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CaseRow } from '../../../src-main/api/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { href, navigate, setParams, useParams } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { FilterBar, FilterSelect } from '../../components/controls/filter-bar.tsx';
import { Page } from '../../components/layout/page.tsx';
import { Panes } from '../../components/layout/panes.tsx';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { humanize, MISSING, plural } from '../../components/text/format.ts';
import { CaseDetail } from './case-detail.tsx';
import { CONDITION_BADGES, HealthBadge } from './health.tsx';
import { MoveDialog } from './move-dialog.tsx';
import { casesApi, checkCases, useCaseWork } from './store.ts';

const SOLVE_RATES = [
  { value: 'none', label: 'Solved by nobody', holds: (share: number) => share === 0 },
  { value: 'few', label: 'Solved by under half', holds: (share: number) => share > 0 && share < 0.5 },
  { value: 'most', label: 'Solved by half or more', holds: (share: number) => share >= 0.5 && share < 1 },
  { value: 'all', label: 'Solved by everybody', holds: (share: number) => share === 1 },
];
const HEALTHS = Object.entries(CONDITION_BADGES).map(([value, { word }]) => ({ value, label: word }));

const NAME: Column<CaseRow> = { title: 'Case', cell: ({ id }) => id };
const healthCell = (row: CaseRow): ReactNode => <HealthBadge {...row} />;
const BRIEF_COLUMNS: Column<CaseRow>[] = [NAME, { title: 'Health', width: 156, cell: healthCell }];
const COLUMNS: Column<CaseRow>[] = [
  NAME,
  { title: 'Title', width: '2.4fr', cell: ({ title }) => <span className="muted">{title}</span> },
  { title: 'Track', width: 96, cell: ({ track }) => track ?? MISSING },
  { title: 'Set', width: 72, cell: ({ set }) => humanize(set) },
  { title: 'Architecture', width: 100, cell: ({ arch }) => arch ?? MISSING },
  { title: 'Health', width: 180, cell: healthCell },
  {
    title: 'Solved',
    width: 80,
    align: 'right',
    cell: ({ id, solved, counted }) =>
      counted === 0 ? MISSING : <a href={href('cases', { case: id, tab: 'attempts' })}>{`${solved} of ${counted}`}</a>,
  },
];

function useShown(rows: CaseRow[]): CaseRow[] {
  const { text = '', track, arch, health, rate } = useParams();
  const words = text.toLowerCase().split(/\s+/);
  const solveRate = SOLVE_RATES.find(({ value }) => value === rate);
  return rows.filter(
    (row) =>
      words.every((word) => [row.id, row.title, ...row.tags].join(' ').toLowerCase().includes(word)) &&
      (!track || row.track === track) &&
      (!arch || row.arch === arch) &&
      (!health || row.conditions.some((condition) => condition === health)) &&
      (solveRate?.holds(row.solved / row.counted) ?? true),
  );
}

function Browser({ rows, shown }: { rows: CaseRow[]; shown: CaseRow[] }): ReactNode {
  const { case: chosen, text = '', track, arch, health, rate } = useParams();
  const valuesOf = (key: 'track' | 'arch'): string[] => [...new Set(rows.flatMap((row) => row[key] ?? []))].sort();
  const table = (
    <Table
      label="Cases"
      columns={chosen === undefined ? COLUMNS : BRIEF_COLUMNS}
      rows={shown}
      rowKey={({ id }) => id}
      selected={chosen}
      onSelect={({ id }) => setParams({ case: id })}
      empty={
        <Empty icon={SearchX} title="No case matches">
          Change the filters, or clear them.
        </Empty>
      }
    />
  );
  return (
    <>
      <FilterBar
        noun="case"
        text={text}
        onText={(typed) => setParams({ text: typed })}
        shown={shown.length}
        total={rows.length}
        onClear={() => setParams({ text: null, track: null, arch: null, health: null, rate: null })}
      >
        <FilterSelect
          label="Track"
          value={track}
          options={valuesOf('track')}
          onChange={(value) => setParams({ track: value })}
        />
        <FilterSelect
          label="Architecture"
          value={arch}
          options={valuesOf('arch')}
          onChange={(value) => setParams({ arch: value })}
        />
        <FilterSelect
          label="Health"
          value={health}
          options={HEALTHS}
          onChange={(value) => setParams({ health: value })}
        />
        <FilterSelect
          label="Solve rate"
          value={rate}
          options={SOLVE_RATES}
          onChange={(value) => setParams({ rate: value })}
        />
      </FilterBar>
      {chosen === undefined ? (
        table
      ) : (
        <Panes id="cases" sizes={[29, 71]}>
          {table}
          <CaseDetail id={chosen} />
        </Panes>
      )}
    </>
  );
}

export function CaseList(): ReactNode {
  const cases = useResource(casesApi.list, {});
  const shown = useShown(cases.data ?? []);
  const busy = useCaseWork(({ byCase }) => [...byCase.values()].some((work) => work.busy));
  const [isMoving, setMoving] = useState(false);
  const check = (): void => void checkCases(shown.map(({ id }) => id));
  // Accepting what changed in a sealed case is a decision about that one case.
  const sealable = shown.filter(({ conditions }) => !conditions.includes('seal-mismatch')).map(({ id }) => id);
  const seal = (): void => void checkCases(sealable, { seal: true });
  const isIdle = shown.length > 0 && !busy;
  useCommands([
    { id: 'cases.check', title: 'Check the cases that are shown', enabled: isIdle, run: check },
    {
      id: 'cases.seal',
      title: 'Check and seal the cases that are shown',
      enabled: isIdle && sealable.length > 0,
      run: seal,
    },
    { id: 'cases.move', title: 'Move cases between the sets…', enabled: isIdle, run: () => setMoving(true) },
  ]);
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => navigate('new-case')}>
      New case
    </Button>
  );
  const forAll = shown.length > 0 && (
    <>
      <Button icon={ArrowLeftRight} disabled={busy} onClick={() => setMoving(true)}>
        Move…
      </Button>
      <Button
        icon={Lock}
        disabled={busy || sealable.length === 0}
        title="Checks them, and records the checksums of those that pass"
        onClick={seal}
      >
        Seal {plural(sealable.length, 'case')}
      </Button>
      <Button icon={Stethoscope} busy={busy} onClick={check}>
        Check {plural(shown.length, 'case')}
      </Button>
    </>
  );
  return (
    <Page
      title="Cases"
      actions={
        <>
          {forAll}
          {create}
        </>
      }
    >
      <Loaded resource={cases}>
        {(rows) =>
          rows.length > 0 ? (
            <Browser rows={rows} shown={shown} />
          ) : (
            <Empty icon={Package} title="No cases yet">
              A case is a broken program with your fix for it. Make one with New case, or put it in cases/.
            </Empty>
          )
        }
      </Loaded>
      {isMoving && <MoveDialog rows={shown} onClose={() => setMoving(false)} />}
    </Page>
  );
}
