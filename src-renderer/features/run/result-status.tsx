import type { ReactNode } from 'react';
import type { PairRow } from '../../../src-main/competition/index.ts';
import type { Activity } from '../../../src-main/model/index.ts';
import { useSession } from '../../app/session/session.ts';
import { StatusBadge, StatusGlyph, type Status } from '../../components/text/badge.tsx';
import { statusesOf } from './verdict-words.ts';
import './run.css';

export function useAttemptActivity(team: string, caseId: string): Activity | undefined {
  return useSession(({ progress }) =>
    progress?.activities.find((each) => each.kind === 'attempt' && each.team === team && each.case === caseId),
  );
}

/** One status gets its word, unless `brief`; several get a glyph each. */
export function Statuses({ statuses, brief = false }: { statuses: Status[]; brief?: boolean }): ReactNode {
  const [only, second] = statuses;
  if (only !== undefined && second === undefined && !brief) return <StatusBadge status={only} />;
  return (
    <span className="result-glyphs">
      {statuses.map((status, index) => (
        <StatusGlyph key={index} status={status} />
      ))}
    </span>
  );
}

export function ResultStatus({ row, brief }: { row: PairRow; brief?: boolean }): ReactNode {
  const running = useAttemptActivity(row.team, row.case) !== undefined;
  const statuses: Status[] = running ? ['running'] : row.verdict?.disqualified ? ['disqualified'] : statusesOf(row);
  return <Statuses statuses={statuses} brief={brief} />;
}
