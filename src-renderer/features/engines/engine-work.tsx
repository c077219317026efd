import type { ReactNode } from 'react';
import type { Activity, EngineLoad, QueuedJob } from '../../../src-main/model/index.ts';
import { perform } from '../../app/api/action.ts';
import { useResource } from '../../app/api/resource.ts';
import { href } from '../../app/navigation/router.ts';
import { cancelRun } from '../../app/session/judging.ts';
import { describeActivity } from '../../app/session/progress-text.ts';
import { useSession } from '../../app/session/session.ts';
import { Button } from '../../components/controls/button.tsx';
import { Card, ProgressBar } from '../../components/layout/page.tsx';
import { StatusGlyph } from '../../components/text/badge.tsx';
import { formatCount } from '../../components/text/format.ts';
import { enginesApi } from './api.ts';

const RUNNING_SHOWN = 30;
const WAITING_SHOWN = 8;
const REFRESH_MS = 1000;

function Job({ job: { team, case: caseId }, doing }: { job: QueuedJob; doing: string | null }): ReactNode {
  const subject = team === null ? caseId : `${team} · ${caseId}`;
  return (
    <li>
      <StatusGlyph status={doing === null ? 'pending' : 'running'} />
      <a className="quiet-link truncate" href={href(team === null ? 'cases' : 'run', { team, case: caseId })}>
        {subject}
      </a>
      <span className="muted truncate spacer" title={doing ?? undefined}>
        {doing ?? 'Waiting for a slot'}
      </span>
      {team !== null && (
        <Button
          variant="ghost"
          aria-label={`Cancel ${subject}`}
          onClick={() => perform(() => cancelRun({ pairs: [{ team, case: caseId }] }))}
        >
          Cancel
        </Button>
      )}
    </li>
  );
}

function Engine({ load, activities }: { load: EngineLoad; activities: Activity[] }): ReactNode {
  const { name, slots, running, waiting, next } = load;
  const more = (count: number, how: string): ReactNode =>
    count > 0 && (
      <li className="muted">
        and {formatCount(count)} more {how}
      </li>
    );
  const detail = `${formatCount(running)} of ${formatCount(slots)} slots busy, ${formatCount(waiting)} waiting`;
  return (
    <Card
      title={name}
      detail={detail}
      actions={
        <div className="engine-meter">
          <ProgressBar label={`Busy slots of ${name}`} done={running} total={slots} />
        </div>
      }
      flush
    >
      <ul className="item-list" aria-label={`Jobs of ${name}`}>
        {activities.slice(0, RUNNING_SHOWN).map((activity) => (
          <Job key={activity.id} job={activity} doing={describeActivity(activity).doing} />
        ))}
        {more(activities.length - RUNNING_SHOWN, 'running')}
        {next.slice(0, WAITING_SHOWN).map((job) => (
          <Job key={JSON.stringify(job)} job={job} doing={null} />
        ))}
        {more(waiting - WAITING_SHOWN, 'waiting')}
        {activities.length + waiting === 0 && <li className="muted">No job of this run needs it now.</li>}
      </ul>
    </Card>
  );
}

/** Each engine's running jobs and its queue. */
export function EngineWork(): ReactNode {
  const activities = useSession((session) => session.progress?.activities);
  const isRunning = activities !== undefined;
  // The queue moves without any result changing, so it is polled.
  const loads = useResource(enginesApi.load, {}, { pollMs: () => isRunning && REFRESH_MS }).data ?? [];
  if (!isRunning || loads.length === 0) {
    const words = isRunning
      ? 'Waiting for the engine…'
      : 'Nothing is running. During a run, each engine shows its jobs and its queue here.';
    return (
      <Card title="Jobs">
        <p className="muted">{words}</p>
      </Card>
    );
  }
  return loads.map((load) => (
    <Engine key={load.name} load={load} activities={activities.filter(({ engine }) => engine === load.name)} />
  ));
}
