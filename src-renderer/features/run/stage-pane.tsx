import type { ReactNode } from 'react';
import type { AttemptView } from '../../../src-main/api/index.ts';
import { isInterruption } from '../../../src-main/model/browser.ts';
import type { PatchVerdict } from '../../../src-main/model/index.ts';
import { AuditBadge, Badge, StatusBadge, StatusGlyph } from '../../components/text/badge.tsx';
import { formatSeconds, humanize } from '../../components/text/format.ts';
import { Message } from '../../components/text/message.tsx';
import { focusOnStage, type Focus } from './focus.ts';
import { describePoints, whyPatchFailed } from './verdict-words.ts';
import './run.css';

const LONGEST_MESSAGE = 400;

function Summary({ attempt: { facts }, verdict, caseChanged }: AttemptView): ReactNode {
  const remarks = [
    verdict.void && 'The case is void for every team.',
    caseChanged && 'The case has changed since, so its source and tests are not shown here.',
    verdict.stale && !caseChanged && 'The entry or the rules have changed since. Judge it to bring it up to date.',
    facts.venue?.runner === 'host' && 'Judged with no isolation, so it is unofficial.',
    ...facts.notes,
  ].filter((remark) => typeof remark === 'string');
  return (
    <div className="run-summary stack">
      <div className="row wrap">
        <StatusBadge status={verdict.outcome} />
        {verdict.disqualified && <StatusBadge status="disqualified" />}
        {verdict.stale && <Badge tone="warn">Out of date</Badge>}
        <span className="spacer" />
        <span className="figure">{describePoints(verdict)}</span>
      </div>
      {verdict.failure && (
        <p>
          <Message text={verdict.failure.message.slice(0, LONGEST_MESSAGE)} />{' '}
          <code className="muted">{verdict.failure.reason}</code>
        </p>
      )}
      {remarks.map((remark) => (
        <p key={remark} className="muted">
          {remark}
        </p>
      ))}
    </div>
  );
}

function PatchStanding({ patch: { counted, label, audit, audited } }: { patch: PatchVerdict }): ReactNode {
  if (!counted) return <Badge title="It gives the same tree as an earlier patch.">Duplicate</Badge>;
  if (label !== null) return <StatusBadge status={label} />;
  return audited ? <AuditBadge verdict={audit} /> : <Badge title="It does not apply.">Not audited</Badge>;
}

interface StagePaneProps {
  view: AttemptView;
  focus: Focus;
  onFocus: (focus: Focus) => void;
  children: ReactNode;
}

export function StagePane({ view, focus, onFocus, children }: StagePaneProps): ReactNode {
  const { facts } = view.attempt;
  const { outcome, patches } = view.verdict;
  const reasons = patches.map((patch, index) => whyPatchFailed(patch, view.adversarial[index]?.failed));
  const reason = outcome === 'judged' ? reasons[focus.patch] : undefined;
  const built = facts.patches.filter(({ build }) => build !== null);
  const isReused = built.length > 0 && built.every(({ reused }) => reused);
  const failedAs = isInterruption(outcome) ? outcome : 'failed';
  return (
    <div className="scroll run-side">
      <Summary {...view} />
      <h2>Stages</h2>
      <div role="group" aria-label="Stages">
        {facts.stages.map(({ name, status, seconds, failure }) => (
          <button
            key={name}
            type="button"
            className="run-choice row"
            aria-current={name === focus.stage}
            title={failure?.message}
            onClick={() => onFocus(focusOnStage(facts, name, focus.patch))}
          >
            <StatusGlyph status={status === 'failed' ? failedAs : status} />
            <span className="truncate spacer">{humanize(name)}</span>
            <span className="muted figure">
              {status === 'skipped' ? 'skipped' : name === 'run-build' && isReused ? 'reused' : formatSeconds(seconds)}
            </span>
          </button>
        ))}
      </div>
      {patches.length > 0 && <h2>Patches</h2>}
      <div role="group" aria-label="Patches">
        {patches.map((patch, index) => (
          <button
            key={index}
            type="button"
            className="run-choice row"
            aria-current={patches.length > 1 && index === focus.patch}
            title={reasons[index]}
            onClick={() => onFocus({ ...focus, patch: index, ...(index === focus.patch && { tab: 'patch' }) })}
          >
            <span className="truncate spacer">{patch.name}</span>
            <PatchStanding patch={patch} />
          </button>
        ))}
      </div>
      {reason && (
        <p className="run-summary muted">
          <Message text={reason.slice(0, LONGEST_MESSAGE)} />
        </p>
      )}
      {children}
    </div>
  );
}
