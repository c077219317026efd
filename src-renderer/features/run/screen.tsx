import { CircleSlash, Clock, Microscope, Play, RotateCw, Square } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { PairRow } from '../../../src-main/competition/index.ts';
import { isInterruption } from '../../../src-main/model/browser.ts';
import { perform } from '../../app/api/action.ts';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { href, hrefBack, setParams, useParams } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { cancelRun, startRerun, startRun } from '../../app/session/judging.ts';
import { useSession } from '../../app/session/session.ts';
import { Button } from '../../components/controls/button.tsx';
import { Segmented } from '../../components/controls/fields.tsx';
import { Page, Toolbar } from '../../components/layout/page.tsx';
import { Panes } from '../../components/layout/panes.tsx';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { Table, type Column } from '../../components/tables/table.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { Name } from '../../components/text/name.tsx';
import { nameShortener } from '../../components/text/short-names.ts';
import { StagedReruns } from '../triage/staged-reruns.tsx';
import { attemptsApi } from './api.ts';
import { AttemptEvidence } from './attempt-evidence.tsx';
import { History } from './history.tsx';
import { LiveAttempt } from './live-attempt.tsx';
import { ResultStatus, useAttemptActivity } from './result-status.tsx';

const MOST_NAME_LETTERS = 22;

const LISTS = [
  { value: 'team' as const, label: 'Teams' },
  { value: 'case' as const, label: 'Cases' },
];

function NotJudged({ row }: { row: PairRow | undefined }): ReactNode {
  const preparing = useSession(({ progress }) =>
    progress?.activities.find((each) => each.case === row?.case && each.team === null),
  );
  if (row === undefined) {
    return <Empty title="No such result">This team is not entered for this case. Choose a result from the list.</Empty>;
  }
  if (row.void) {
    return (
      <Empty icon={CircleSlash} title="This case is void">
        It counts for no team. The Ranking screen says why.
      </Empty>
    );
  }
  return (
    <Empty icon={Clock} title={preparing ? 'The case is being prepared' : 'Not judged yet'}>
      {preparing ? preparing.detail : 'Judge it with the button above, and its stages appear here as they run.'}
    </Empty>
  );
}

function Run(): ReactNode {
  const { team = '', case: caseId = '', attempt: asked, list } = useParams();
  const pair = { team, case: caseId };
  const by = list === 'case' ? 'case' : 'team';
  const query = by === 'team' ? { case: caseId } : { team };
  const results = useResource(attemptsApi.list, { query }, { keepPrevious: true });
  const row = results.data?.find((each) => each.team === team && each.case === caseId);
  const activity = useAttemptActivity(team, caseId);
  const counting = row?.verdict?.attempt;
  const shown = asked === undefined ? (activity ? undefined : counting) : Number(asked);

  const isJudged = row?.verdict?.stale === false && !isInterruption(row.verdict.outcome);
  const judge = (): void =>
    perform(async () => {
      setParams({ attempt: null });
      await (isJudged ? startRerun : startRun)({ pairs: [pair] });
    });
  const action = activity
    ? { title: 'Cancel', icon: Square, run: () => perform(() => cancelRun({ pairs: [pair] })) }
    : { title: isJudged ? 'Rerun' : 'Judge', icon: isJudged ? RotateCw : Play, run: judge };
  useCommands([
    { id: 'run.judge', title: `${action.title} this result`, keys: ['Shift+r'], enabled: !!row, run: action.run },
  ]);

  const shorten = useMemo(
    () => nameShortener(results.data?.map((each) => each[by]) ?? [], MOST_NAME_LETTERS),
    [results.data, by],
  );
  const cell = (each: PairRow): ReactNode => (
    <span className="row">
      <span className="truncate spacer" title={each[by]}>
        <Name letters={14}>{shorten(each[by])}</Name>
      </span>
      <ResultStatus row={each} brief />
    </span>
  );
  const columns: Column<PairRow>[] = [{ title: 'Result', cell }];
  const history = <History pair={pair} shown={shown} />;
  const title = (
    <>
      <a className="quiet-link" href={href('entries', { team })}>
        {team}
      </a>{' '}
      <span className="muted">on</span>{' '}
      <a className="quiet-link" href={href('cases', { case: caseId })}>
        {caseId}
      </a>
    </>
  );
  return (
    <Page
      title={team && caseId ? title : 'A run'}
      parent={{ title: 'Results', href: hrefBack('results') }}
      detail={
        row && shown !== undefined && shown !== counting && <Badge tone="warn">This attempt does not count</Badge>
      }
      actions={
        row && (
          <Button icon={action.icon} onClick={action.run}>
            {action.title}
          </Button>
        )
      }
    >
      <StagedReruns />
      <Loaded resource={results}>
        {(rows) => (
          <Panes id="run" sizes={[19, 81]}>
            <>
              <Toolbar>
                <Segmented label="List" value={by} options={LISTS} onChange={(chosen) => setParams({ list: chosen })} />
              </Toolbar>
              <Table
                // The other list is a new table, which scrolls to the open result.
                key={`${by} ${rows.length}`}
                label="Neighbouring results"
                header={false}
                columns={columns}
                rows={rows}
                rowKey={(each) => JSON.stringify([each.team, each.case])}
                selected={JSON.stringify([team, caseId])}
                onSelect={(each) => setParams({ team: each.team, case: each.case, attempt: null })}
              />
            </>
            {shown !== undefined ? (
              <AttemptEvidence attempt={shown}>{history}</AttemptEvidence>
            ) : activity ? (
              <LiveAttempt activity={activity}>{history}</LiveAttempt>
            ) : (
              <NotJudged row={row} />
            )}
          </Panes>
        )}
      </Loaded>
    </Page>
  );
}

export default { id: 'run', title: 'A run', icon: Microscope, component: Run, parent: 'results' } satisfies Screen;
