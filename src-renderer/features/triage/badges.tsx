import { ArrowUpDown, Check, Clock, Copy, Eye, Scale, ShieldX, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Item } from '../../../src-main/workflows/triage/index.ts';
import { Badge, type BadgeStyle } from '../../components/text/badge.tsx';
import { plural } from '../../components/text/format.ts';

export function badgeOf(item: Item): BadgeStyle {
  if (item.kind === 'appeal')
    return item.state === 'open'
      ? { tone: 'warn', icon: Scale, word: 'Needs an answer' }
      : { tone: 'neutral', icon: Scale, word: item.state === 'upheld' ? 'Upheld' : 'Dismissed' };
  if (item.state === 'cleared') return { tone: 'good', icon: Check, word: 'Cleared' };
  if (item.state === 'accepted') return { tone: 'good', icon: Check, word: 'Accepted' };
  if (item.state === 'upheld')
    return { tone: item.kind === 'finding' ? 'bad' : 'neutral', icon: ShieldX, word: 'Upheld' };
  if (item.state === 'deferred') return { tone: 'neutral', icon: Clock, word: 'Deferred' };
  if (item.kind === 'fault') return { tone: 'fault', icon: Wrench, word: 'Organizer fault' };
  if (item.kind === 'weakness') return { tone: 'warn', icon: TriangleAlert, word: 'Weak case' };
  if (item.kind === 'similarity')
    return { tone: item.state === 'info' ? 'neutral' : 'accent', icon: Copy, word: 'No penalty' };
  return item.severity === 'reject'
    ? { tone: 'bad', icon: ShieldX, word: 'Rejected' }
    : { tone: 'warn', icon: Eye, word: 'Needs review' };
}

export function StakeBadge({ item: { stake } }: { item: Item }): ReactNode {
  if (stake === 'none') return null;
  return (
    <Badge
      tone={stake === 'rank' ? 'accent' : 'neutral'}
      icon={ArrowUpDown}
      title={`Settling it could change a ${stake}.`}
    >
      {stake === 'rank' ? 'Rank' : 'Score'}
    </Badge>
  );
}

export function placeOf(item: Item): string {
  if (item.kind === 'weakness') return item.case;
  const { case: caseId, teams } = item;
  return [
    ...(caseId === null ? [] : [caseId]),
    teams.length > 2 ? plural(teams.length, 'team') : teams.join(', '),
  ].join(' · ');
}
