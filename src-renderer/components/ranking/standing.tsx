import { BadgeCheck, Clock, ShieldOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { LABELS, OUTCOMES, scoringOf } from '../../../src-main/model/browser.ts';
import type { Scoring } from '../../../src-main/model/index.ts';
import type { RankingRow, TrackRanking } from '../../../src-main/scoring/index.ts';
import { Badge, type Status } from '../text/badge.tsx';
import { formatPercent, formatPoints } from '../text/format.ts';

export function formatScore(scoring: Scoring, score: number | null): string {
  return scoringOf({ scoring }).score === 'rate' ? formatPercent(score) : formatPoints(score);
}

/** A team's labels from best to worst, then its outcomes that have no label. */
export function statusCounts({ labels, outcomes, unjudged_cases }: RankingRow): Map<Status, number> {
  return new Map<Status, number>([
    ...LABELS.toReversed().map((label) => [label, labels?.[label] ?? 0] as const),
    ...OUTCOMES.filter((outcome) => outcome !== 'judged').map((outcome) => [outcome, outcomes[outcome]] as const),
    ['pending', unjudged_cases],
  ]);
}

/** The statuses that at least one team has. */
export function statusesOf({ rows }: TrackRanking): Status[] {
  const counts = rows.map(statusCounts);
  return [...(counts[0]?.keys() ?? [])].filter((status) => counts.some((count) => count.get(status) !== 0));
}

export function StandingBadges({
  track: { provisional, unofficial, cases, rows },
}: {
  track: TrackRanking;
}): ReactNode {
  if (cases === 0 || rows.length === 0) return null;
  return (
    <>
      {unofficial && (
        <Badge tone="warn" icon={ShieldOff} title="Some results come from the host runner, which has no isolation.">
          Unofficial
        </Badge>
      )}
      {provisional ? (
        <Badge icon={Clock}>Provisional</Badge>
      ) : (
        <Badge tone="good" icon={BadgeCheck}>
          Final
        </Badge>
      )}
    </>
  );
}
