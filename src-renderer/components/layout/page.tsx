import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import './layout.css';

interface PageProps {
  title: ReactNode;
  /** The screen above this one. */
  parent?: { title: string; href: string };
  /** Beside the title. */
  detail?: ReactNode;
  actions?: ReactNode;
  /** A padded column that scrolls, for cards and forms. Otherwise the children fill the screen. */
  document?: boolean;
  children: ReactNode;
}

/** The frame of every screen. */
export function Page({ title, parent, detail, actions, document = false, children }: PageProps): ReactNode {
  return (
    <div className="fill">
      <header className="page-header">
        {parent && (
          <>
            <a className="muted" href={parent.href}>
              {parent.title}
            </a>
            <ChevronRight className="muted" />
          </>
        )}
        <h1 className="truncate">{title}</h1>
        {detail && <div className="row muted">{detail}</div>}
        <span className="spacer" />
        {actions}
      </header>
      {document ? (
        <div className="scroll" tabIndex={0}>
          <div className="page-document">{children}</div>
        </div>
      ) : (
        <div className="fill">{children}</div>
      )}
    </div>
  );
}

/** A strip of controls, or the heading of a pane. */
export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return <div className="toolbar">{children}</div>;
}

interface CardProps {
  title: ReactNode;
  detail?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a list. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, detail, actions, flush = false, children }: CardProps): ReactNode {
  return (
    <section className="card">
      <header>
        <h2 className="truncate">{title}</h2>
        {detail && <div className={typeof detail === 'string' ? 'truncate muted' : 'row muted'}>{detail}</div>}
        <span className="spacer" />
        {actions}
      </header>
      <div className={flush ? undefined : 'stack card-body'}>{children}</div>
    </section>
  );
}

/** Names with their values. */
export function Facts({ items }: { items: [string, ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {items.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function ProgressBar({ label, done, total }: { label: string; done: number; total: number }): ReactNode {
  return <progress className="progress" aria-label={label} value={done} max={Math.max(total, 1)} />;
}
