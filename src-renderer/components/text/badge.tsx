import {
  Ban,
  Check,
  CheckCheck,
  CircleDashed,
  CircleSlash,
  Clock,
  Eye,
  FileX,
  Gavel,
  LoaderCircle,
  Minus,
  ShieldCheck,
  ShieldX,
  Target,
  UserX,
  Wrench,
  X,
  ZapOff,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditVerdict, Label, Outcome } from '../../../src-main/model/index.ts';
import './badge.css';

export type Tone = 'neutral' | 'accent' | 'best' | 'good' | 'warn' | 'poor' | 'bad' | 'fault';

export interface BadgeStyle {
  tone: Tone;
  icon: LucideIcon;
  word: string;
}

export type Status =
  Outcome | Label | 'pending' | 'running' | 'void' | 'disqualified' | 'passed' | 'failed' | 'skipped' | 'not-run';

export const STATUS_BADGES: Record<Status, BadgeStyle> = {
  success: { tone: 'good', icon: Check, word: 'Success' },
  judged: { tone: 'accent', icon: Gavel, word: 'Judged' },
  'build-failure': { tone: 'bad', icon: X, word: 'Build failure' },
  'invalid-output': { tone: 'poor', icon: FileX, word: 'Invalid output' },
  'agent-failure': { tone: 'warn', icon: ZapOff, word: 'Agent failure' },
  'no-fix': { tone: 'neutral', icon: Minus, word: 'No fix' },
  'organizer-fault': { tone: 'fault', icon: Wrench, word: 'Organizer fault' },
  cancelled: { tone: 'neutral', icon: Ban, word: 'Cancelled' },
  invalid: { tone: 'poor', icon: FileX, word: 'Invalid' },
  incorrect: { tone: 'bad', icon: X, word: 'Incorrect' },
  'over-fitting': { tone: 'warn', icon: Target, word: 'Over-fitting' },
  correct: { tone: 'good', icon: Check, word: 'Correct' },
  'high-quality': { tone: 'best', icon: CheckCheck, word: 'High quality' },
  pending: { tone: 'neutral', icon: Clock, word: 'Not judged' },
  running: { tone: 'accent', icon: LoaderCircle, word: 'Running' },
  void: { tone: 'neutral', icon: CircleSlash, word: 'Void' },
  disqualified: { tone: 'bad', icon: UserX, word: 'Disqualified' },
  passed: { tone: 'good', icon: Check, word: 'Passed' },
  failed: { tone: 'bad', icon: X, word: 'Failed' },
  skipped: { tone: 'neutral', icon: CircleDashed, word: 'Skipped' },
  'not-run': { tone: 'neutral', icon: CircleDashed, word: 'Not run' },
};

const AUDIT_BADGES: Record<AuditVerdict, BadgeStyle> = {
  pass: { tone: 'neutral', icon: ShieldCheck, word: 'Audit passed' },
  review: { tone: 'warn', icon: Eye, word: 'Needs review' },
  reject: { tone: 'bad', icon: ShieldX, word: 'Rejected' },
};

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, title, children }: BadgeProps): ReactNode {
  return (
    <span className="badge" data-tone={tone} title={title}>
      {Icon && <Icon className={Icon === LoaderCircle ? 'spin' : undefined} />}
      {children}
    </span>
  );
}

/** An outcome, a label, or the status of a stage or a test. */
export function StatusBadge({ status }: { status: Status }): ReactNode {
  const { word, ...badge } = STATUS_BADGES[status];
  return <Badge {...badge}>{word}</Badge>;
}

/** The glyph without its word, for tight rows. */
export function StatusGlyph({ status }: { status: Status }): ReactNode {
  const { tone, icon: Icon, word } = STATUS_BADGES[status];
  return (
    <span className="glyph" data-tone={tone} role="img" aria-label={word} title={word}>
      <Icon className={status === 'running' ? 'spin' : undefined} />
    </span>
  );
}

export function AuditBadge({ verdict }: { verdict: AuditVerdict }): ReactNode {
  const { word, ...badge } = AUDIT_BADGES[verdict];
  return <Badge {...badge}>{word}</Badge>;
}
