import { Eye, History, ShieldX, UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ResultRow } from '../../../src-main/competition/index.ts';
import { useSession } from '../../app/session/session.ts';
import { StatusBadge, StatusGlyph } from '../../components/text/badge.tsx';

export type ShownResult = Pick<
  ResultRow,
  'team' | 'case' | 'outcome' | 'labels' | 'audit' | 'void' | 'stale' | 'disqualified'
>;

function Verdict({ row }: { row: ShownResult }): ReactNode {
  const isRunning = useSession(({ progress }) =>
    progress?.activities.some((each) => each.team === row.team && each.case === row.case),
  );
  if (isRunning) return <StatusBadge status="running" />;
  if (row.void) return <StatusBadge status="void" />;
  if (row.outcome === null) return <span className="muted result-pending">Not judged</span>;
  if (row.labels.length > 1) return row.labels.map((label, index) => <StatusGlyph key={index} status={label} />);
  return <StatusBadge status={row.labels[0] ?? row.outcome} />;
}

export function ResultStatus({ row }: { row: ShownResult }): ReactNode {
  const flags = [
    { shown: row.audit === 'review', icon: Eye, tone: 'warn', word: 'Needs review' },
    { shown: row.audit === 'reject', icon: ShieldX, tone: 'bad', word: 'Rejected by the audit' },
    { shown: row.stale, icon: History, tone: 'neutral', word: 'Judged before the case or the entry changed' },
    { shown: row.disqualified, icon: UserX, tone: 'bad', word: 'The team is disqualified' },
  ];
  return (
    <span className="result-status">
      <Verdict row={row} />
      {flags.map(
        ({ shown, icon: Icon, tone, word }) =>
          shown && (
            <span key={word} className="row toned" data-tone={tone} role="img" aria-label={word} title={word}>
              <Icon />
            </span>
          ),
      )}
    </span>
  );
}
