import type { ReactNode } from 'react';
import type { PairRow } from '../../../src-main/competition/index.ts';
import type { Activity } from '../../../src-main/model/index.ts';
import { useSession } from '../../app/session/session.ts';
import { StatusBadge, StatusGlyph, type Status } from '../../components/text/badge.tsx';
import './run.css';

export function useAttemptActivity(team: string, caseId: string): Activity | undefined {
  return useSession(({ progress }) =>
    progress?.activities.find((each) => each.kind === 'attempt' && each.team === team && each.case === caseId),
  );
}

/** The labels of a judged result's patches; for any other result, its outcome. */
export function statusesOf({ verdict, void: isVoid }: Pick<PairRow, 'verdict' | 'void'>): Status[] {
  if (isVoid) return ['void'];
  const labels = verdict?.patches.flatMap(({ label, counted }) => (counted && label) || []) ?? [];
  return verdict?.outcome === 'judged' && labels.length > 0 ? labels : [verdict?.outcome ?? 'pending'];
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
  return <Statuses statuses={running ? ['running'] : statusesOf(row)} brief={brief} />;
}
