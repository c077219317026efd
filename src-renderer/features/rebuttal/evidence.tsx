import type { ReactNode } from 'react';
import { failurePrefix, partsOf, textsOf } from '../../../src-main/model/browser.ts';
import type { BoardCase, BoardTest } from '../../../src-main/workflows/rebuttal/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { href } from '../../app/navigation/router.ts';
import { Panes } from '../../components/layout/panes.tsx';
import { StatusBadge } from '../../components/text/badge.tsx';
import { formatTime } from '../../components/text/format.ts';
import { Message } from '../../components/text/message.tsx';
import { CaseDiff } from '../../viewers/diff/case-diff.tsx';
import { PlainText } from '../../viewers/plain-text.tsx';
import { TestViewer, type TestTexts } from '../../viewers/test-viewer.tsx';
import { api } from './api.ts';
import { STANDING_BADGES } from './badges.tsx';

function textsWithTrial({ content, trial }: BoardTest): TestTexts {
  if (content === null) return {};
  const texts = textsOf(content);
  return { ...texts, expected: trial?.expected ?? texts.expected };
}

function Remarks({ test, outcome }: { test: BoardTest; outcome: string | null }): ReactNode {
  const { reason, message, flags, ruling, inFolder, content, trial } = test;
  return (
    <div className="rebuttal-remarks" tabIndex={0} role="group" aria-label="Remarks">
      {message && (
        <p className="toned" data-tone={STANDING_BADGES[test.status].tone}>
          <Message text={message} />
        </p>
      )}
      {flags.map((flag) => (
        <p key={flag.code} className="toned" data-tone={flag.code === 'kills-nothing' ? 'neutral' : 'warn'}>
          {flag.message}
        </p>
      ))}
      {ruling && (
        <p>
          <strong>{STANDING_BADGES[ruling.decision.ruling].word}</strong> by {ruling.who}, {formatTime(ruling.when)}:{' '}
          {ruling.why}
        </p>
      )}
      {!inFolder && <p className="muted">Its file has been edited or removed. The test counts as it was accepted.</p>}
      {reason && (
        <blockquote>
          <PlainText text={reason} />
        </blockquote>
      )}
      {content && partsOf(content).expected === null && trial?.expected && (
        <p className="muted">The reference gave the expected output.</p>
      )}
      {outcome && <p>{outcome}</p>}
    </div>
  );
}

/** A cell of the matrix: what the test gave and expected, beside the patch. A test that is not valid is shown beside the reference. */
export function Evidence({
  subject,
  test,
  column,
}: {
  subject: BoardCase;
  test: BoardTest;
  column: number;
}): ReactNode {
  const patch = test.status === 'valid' ? subject.patches[column] : undefined;
  const cell = test.cells[column];
  const results = cell?.passed === false ? cell.results : null;
  const failed = useResource(api.failure, results === null ? null : { query: { results } }, { live: false }).data
    ?.failed;
  const why = failed && `${failurePrefix(failed)}${failed.failure?.message ?? ''}`;
  const named = `This patch, known to teams as ${patch?.pseudonym},`;
  const outcome =
    patch &&
    (!cell
      ? `${named} has yet to face it: press Check.`
      : cell.passed
        ? `${named} passes.`
        : `${named} fails. ${why ?? ''}`);
  return (
    <Panes id="rebuttal-evidence" sizes={[48, 52]}>
      <div className="fill">
        <Remarks test={test} outcome={outcome ?? null} />
        <TestViewer
          {...textsWithTrial(test)}
          actual={patch ? failed?.output : test.trial?.output}
          errors={failed?.errors}
        />
      </div>
      {subject.takesTests && (
        <CaseDiff
          case={subject.id}
          from="source"
          to={patch?.side ?? 'reference'}
          label="The patch"
          controls={
            patch ? (
              <>
                <a className="truncate" href={href('run', { team: patch.team, case: subject.id })}>
                  {patch.team} · {patch.patch}
                </a>
                <StatusBadge status={patch.label} />
              </>
            ) : (
              <h2>The reference</h2>
            )
          }
        />
      )}
    </Panes>
  );
}
