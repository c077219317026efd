import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AppealItem, Item } from '../../../../src-main/workflows/triage/index.ts';
import { useResource } from '../../../app/api/resource.ts';
import { href } from '../../../app/navigation/router.ts';
import { useBlind } from '../../../app/session/blind.ts';
import { Panes } from '../../../components/layout/panes.tsx';
import { Empty } from '../../../components/layout/states.tsx';
import { StatusBadge } from '../../../components/text/badge.tsx';
import { formatTime } from '../../../components/text/format.ts';
import { Message } from '../../../components/text/message.tsx';
import { CaseDiff } from '../../../viewers/diff/case-diff.tsx';
import { PlainText } from '../../../viewers/plain-text.tsx';
import { AttemptEvidence } from '../../run/attempt-evidence.tsx';
import { appealsApi } from '../api.ts';
import { badgeOf } from '../badges.tsx';
import { Log, sideOf } from './evidence.tsx';

/** What has been done about the appeal, or was done when it was upheld. */
export function Remedies({ appeal }: { appeal: string }): ReactNode {
  const { data = [] } = useResource(appealsApi.remedies, { query: { appeal, blind: String(useBlind()) } });
  return (
    data.length > 0 && (
      <p>
        <span className="muted">Since the appeal:</span> <PlainText text={data.join(' ')} />
      </p>
    )
  );
}

/** The team's words, what it contests, and the other items on its result, which may be overruled. */
export function AppealSummary({ item, items }: { item: AppealItem; items: readonly Item[] }): ReactNode {
  const related = items.filter(
    (other) =>
      other !== item &&
      other.case === item.case &&
      other.kind !== 'similarity' &&
      (item.about !== 'verdict' || other.teams.some((team) => item.teams.includes(team))),
  );
  return (
    <>
      <blockquote className="triage-appeal" tabIndex={0}>
        {item.message.split(/\r?\n/).map((line, at) => (
          <p key={at}>
            <PlainText text={line} />
          </p>
        ))}
      </blockquote>
      <div className="row">
        {item.outcome !== null && <StatusBadge status={item.outcome} />}
        <span className="spacer truncate">{item.contested !== null && <Message text={item.contested} />}</span>
        <span className="muted">Received {formatTime(item.received)}</span>
      </div>
      {related.length > 0 && (
        <div className="row wrap">
          <span className="muted">Also on this case:</span>
          {related.map((other) => (
            <a key={other.id} href={href('triage', { item: other.id })}>
              {other.title} ({badgeOf(other).word.toLowerCase()})
            </a>
          ))}
        </div>
      )}
      <Remedies appeal={item.id} />
    </>
  );
}

export function AppealEvidence({ item }: { item: AppealItem }): ReactNode {
  const blind = useBlind();
  const [exhibit] = item.exhibits;
  if (exhibit === undefined || item.case === null)
    return (
      <Empty icon={Scale} title="No result to show" action={<a href={href('journal')}>Open the journal</a>}>
        {item.case === null ? 'A disqualification is undone in the journal.' : 'The team has no result on this case.'}
      </Empty>
    );
  if (!blind) return <AttemptEvidence attempt={exhibit.attempt} />;
  // Only the viewers of diffs and logs hide names.
  const log = <Log log={exhibit.log} label="Build log" missing="Nothing was built." />;
  if (exhibit.patch === null) return log;
  return (
    <Panes id="triage-evidence" orientation="vertical" sizes={[54, 46]}>
      <CaseDiff label="The patch" case={item.case} from="source" to={sideOf(exhibit)} />
      {log}
    </Panes>
  );
}
