import type { ReactNode } from 'react';
import { href } from '../../app/navigation/router.ts';
import { describeActivity, describeTimeLeft } from '../../app/session/progress-text.ts';
import { useSession } from '../../app/session/session.ts';
import { Card } from '../../components/layout/page.tsx';
import { StatusGlyph } from '../../components/text/badge.tsx';

export function Activities(): ReactNode {
  const progress = useSession((session) => session.progress);
  if (progress === null) return null;
  return (
    <Card title="Running now" detail={describeTimeLeft(progress.secondsLeft)} flush>
      {progress.activities.length === 0 && <p className="card-body muted">Waiting for the engine…</p>}
      <ul className="item-list">
        {progress.activities.map((activity) => {
          const { subject, doing } = describeActivity(activity);
          const { team, case: caseId } = activity;
          return (
            <li key={activity.id}>
              <StatusGlyph status="running" />
              <a
                className="quiet-link truncate activity-subject"
                href={href(team === null ? 'cases' : 'run', { team, case: caseId })}
              >
                {subject}
              </a>
              <span className="muted truncate spacer">{doing}</span>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
