import { ArrowLeftRight, Lock, Package, Plus, SearchX, Stethoscope } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CaseRow } from '../../../src-main/workflows/cases/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { href, navigate, setParams, useParams } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { Page } from '../../components/layout/page.tsx';
import { Panes } from '../../components/layout/panes.tsx';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { humanize, MISSING, plural } from '../../components/text/format.ts';
import { Name } from '../../components/text/name.tsx';
import { CaseDetail } from './case-detail.tsx';
import { CaseFilters, useShown } from './case-filters.tsx';
import { MoveDialog } from './changes/move-dialog.tsx';
import { RemovedCases } from './changes/removed.tsx';
import { HealthBadges } from './health.tsx';
import { LogsBeingStored } from './logs-being-stored.tsx';
import { CATEGORY_WORDS, QualificationBadge } from './qualification.tsx';
import { casesApi, checkCases, useCaseWork } from './store.ts';

const NAME: Column<CaseRow> = { title: 'Case', cell: ({ id }) => <Name>{id}</Name> };
const healthCell = (row: CaseRow): ReactNode => <HealthBadges {...row} />;
const BRIEF_COLUMNS: Column<CaseRow>[] = [
  { ...NAME, minPixels: 150 },
  { title: 'Health', minPixels: 124, isSpare: true, cell: healthCell },
];
const COLUMNS: Column<CaseRow>[] = [
  { ...NAME, width: '2fr', minPixels: 150 },
  { title: 'Title', minPixels: 100, isSpare: true, cell: ({ title }) => <span className="muted">{title}</span> },
  { title: 'Track', width: 80, cell: ({ track }) => track ?? MISSING },
  { title: 'Set', width: 72, cell: ({ set }) => humanize(set) },
  { title: 'Architecture', width: 100, cell: ({ arch }) => arch ?? MISSING },
  {
    title: 'Category',
    width: 124,
    isSpare: true,
    cell: ({ category }) => (category === null ? MISSING : CATEGORY_WORDS[category]),
  },
  {
    title: 'Unpatched',
    width: 152,
    cell: ({ qualification }) => (qualification === null ? MISSING : <QualificationBadge result={qualification} />),
  },
  { title: 'Health', width: 184, cell: healthCell },
  {
    title: 'Solved',
    width: 80,
    align: 'right',
    cell: ({ id, solved, counted }) =>
      counted === 0 ? MISSING : <a href={href('cases', { case: id, tab: 'attempts' })}>{`${solved} of ${counted}`}</a>,
  },
];

const LONG_ID_LETTERS = 40;

/** Long ids often differ only near their ends, so the spare columns give way to them. */
function withRoomForIds(columns: Column<CaseRow>[], rows: CaseRow[]): Column<CaseRow>[] {
  if (rows.every(({ id }) => id.length <= LONG_ID_LETTERS)) return columns;
  return columns.map((column) => (column.title === NAME.title ? { ...column, minPixels: 205 } : column));
}

function Browser({ rows, shown }: { rows: CaseRow[]; shown: CaseRow[] }): ReactNode {
  const { case: chosen } = useParams();
  const table = (
    <Table
      label="Cases"
      columns={withRoomForIds(chosen === undefined ? COLUMNS : BRIEF_COLUMNS, rows)}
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
      <CaseFilters rows={rows} shown={shown} />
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
          <RemovedCases />
          {forAll}
          {create}
        </>
      }
    >
      <Loaded resource={cases} meanwhile={<LogsBeingStored />}>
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
