import { CircleAlert, Inbox, Info, LoaderCircle, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../../src-main/lib/index.ts';
import type { Resource } from '../../app/api/resource.ts';
import { Button } from '../controls/button.tsx';
import type { Tone } from '../text/badge.tsx';
import { Message } from '../text/message.tsx';
import { cureInScreenWords } from '../text/screen-words.ts';
import './layout.css';

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon = Inbox, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="state">
      <span className="state-icon">
        <Icon />
      </span>
      <strong>{title}</strong>
      <p className="muted">{children}</p>
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function Loading({ label = 'Loading…' }: { label?: string }): ReactNode {
  return (
    <div className="state state-loading muted" role="status">
      <LoaderCircle className="spin" />
      {label}
    </div>
  );
}

export function ProblemText({ problem: { file, line, cause, cure } }: { problem: Problem }): ReactNode {
  return (
    <>
      {file !== null && <code>{line === null ? file : `${file}:${line}`}: </code>}
      <Message text={cause} /> <Message text={cureInScreenWords(cure)} />
    </>
  );
}

interface ErrorStateProps {
  problem: Problem;
  title?: string;
  onRetry?: () => void;
}

export function ErrorState({ problem, title = 'This could not be shown', onRetry }: ErrorStateProps): ReactNode {
  return (
    <Empty icon={CircleAlert} title={title} action={onRetry && <Button onClick={onRetry}>Try again</Button>}>
      <ProblemText problem={problem} />
    </Empty>
  );
}

/** Shows a resource's loading and error states, and hands its data to `children`. */
export function Loaded<Data>({
  resource,
  label,
  problemTitle,
  meanwhile = <Loading label={label} />,
  children,
}: {
  resource: Resource<Data>;
  label?: string;
  problemTitle?: string;
  /** Shown until the data is there. */
  meanwhile?: ReactNode;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (resource.problem) return <ErrorState problem={resource.problem} title={problemTitle} onRetry={resource.reload} />;
  return resource.data === undefined ? meanwhile : children(resource.data);
}

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = 'neutral', icon, action, children }: NoticeProps): ReactNode {
  const Icon = icon ?? (tone === 'neutral' || tone === 'accent' || tone === 'good' ? Info : TriangleAlert);
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon className={Icon === LoaderCircle ? 'spin' : undefined} />
      <div>{children}</div>
      {action}
    </div>
  );
}

/** Why something failed. Shows nothing while there is no problem. */
export function ProblemNotice({ problem }: { problem: Problem | null }): ReactNode {
  if (problem === null) return null;
  return (
    <Notice tone="bad">
      <ProblemText problem={problem} />
    </Notice>
  );
}
