import type { ReactNode } from 'react';
import type { AttemptView } from '../../../src-main/api/index.ts';
import { isInterruption } from '../../../src-main/model/browser.ts';
import type { PatchVerdict } from '../../../src-main/model/index.ts';
import { AuditBadge, Badge, StatusBadge, StatusGlyph } from '../../components/text/badge.tsx';
import { formatPoints, formatSeconds, humanize } from '../../components/text/format.ts';
import { Message } from '../../components/text/message.tsx';
import { focusOnStage, type Focus } from './focus.ts';
import './run.css';

const LONGEST_MESSAGE = 400;

function Summary({ attempt: { facts }, verdict, caseChanged }: AttemptView): ReactNode {
  const remarks = [
    verdict.void && 'The case is void for every team.',
    caseChanged && 'The case has changed since, so its source and tests are not shown here.',
    verdict.stale && !caseChanged && 'The entry or the rules have changed since. Rerun it to bring it up to date.',
    facts.venue?.runner === 'host' && 'Judged with no isolation, so it is unofficial.',
    ...facts.notes,
  ].filter((remark) => typeof remark === 'string');
  return (
    <div className="run-summary stack">
      <div className="row">
        <StatusBadge status={verdict.outcome} />
        <span className="spacer" />
        <span className="figure">
          {verdict.points === null
            ? 'Not counted'
            : `${formatPoints(verdict.points)} ${Math.abs(verdict.points) === 1 ? 'point' : 'points'}`}
        </span>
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

function PatchStanding({ patch: { counted, label, audit } }: { patch: PatchVerdict }): ReactNode {
  if (!counted) return <Badge title="It gives the same tree as an earlier patch.">Duplicate</Badge>;
  return label === null ? <AuditBadge verdict={audit} /> : <StatusBadge status={label} />;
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
  const patchFailure = outcome === 'judged' ? patches[focus.patch]?.failure : null;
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
            title={patch.failure?.message}
            onClick={() => onFocus({ ...focus, patch: index, ...(index === focus.patch && { tab: 'patch' }) })}
          >
            <span className="truncate spacer">{patch.name}</span>
            <PatchStanding patch={patch} />
          </button>
        ))}
      </div>
      {patchFailure && (
        <p className="run-summary muted">
          <Message text={patchFailure.message.slice(0, LONGEST_MESSAGE)} />
        </p>
      )}
      {children}
    </div>
  );
}
