import { ArrowDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { STAGES } from '../../../src-main/model/browser.ts';
import type { Activity } from '../../../src-main/model/index.ts';
import { Panes } from '../../components/layout/panes.tsx';
import { Loading } from '../../components/layout/states.tsx';
import { StatusBadge, StatusGlyph } from '../../components/text/badge.tsx';
import { humanize } from '../../components/text/format.ts';
import { LogViewer } from '../../viewers/log/log-viewer.tsx';
import { EVIDENCE_PANES } from './attempt-evidence.tsx';

/** An attempt that is being judged. How each stage ended is known only once it is stored. */
export function LiveAttempt({ activity, children }: { activity: Activity; children?: ReactNode }): ReactNode {
  const reached = activity.stage === null ? 0 : STAGES.indexOf(activity.stage);
  const log = /([\w-]+)\.log$/.exec(activity.logFile ?? '')?.[1];
  return (
    <Panes {...EVIDENCE_PANES}>
      <div className="scroll run-side">
        <div className="run-summary row">
          <StatusBadge status="running" />
          <span className="muted truncate">{activity.detail}</span>
        </div>
        <h2>Stages</h2>
        <div role="group" aria-label="Stages">
          {STAGES.map((name, index) => (
            <div key={name} className="run-choice row" aria-current={index === reached}>
              {index < reached ? (
                <span className="glyph" data-tone="neutral">
                  <ArrowDown />
                </span>
              ) : (
                <StatusGlyph status={index === reached ? 'running' : 'not-run'} />
              )}
              <span className="truncate spacer">{humanize(name)}</span>
              {index < reached && <span className="muted">ended</span>}
            </div>
          ))}
        </div>
        {children}
      </div>
      {log === undefined ? (
        <Loading label="A log appears here while something is being built." />
      ) : (
        <LogViewer log={log} label="Live log" live />
      )}
    </Panes>
  );
}
