import { LoaderCircle, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CaseView } from '../../../src-main/workflows/cases/index.ts';
import { perform } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { Button, IconButton } from '../../components/controls/button.tsx';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { Notice, ProblemNotice } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import { inScreenWords } from '../../components/text/screen-words.ts';
import { unstoredProblems } from './health.tsx';
import { authoringApi, checkCases, partsApi, setReport, useCaseWork, type Report } from './store.ts';

const POLL_MILLISECONDS = 700;
const MOST_SHOWN = 5;

function Checking({ id }: { id: string }): ReactNode {
  const activities = useResource(authoringApi.activities, {}, { pollMs: () => POLL_MILLISECONDS }).data;
  const activity = activities?.find((each) => each.case === id);
  return (
    <Notice
      tone="accent"
      icon={LoaderCircle}
      action={<Button onClick={() => perform(() => call(authoringApi.stop.$post()))}>Stop</Button>}
    >
      <p className="truncate">
        {activity?.kind === 'image' ? 'Getting the image' : 'Checking'}
        {activity?.detail ? `: ${activity.detail}` : '…'}
      </p>
    </Notice>
  );
}

function ReportNotice({ id, report, busy }: { id: string; report: Report; busy: boolean }): ReactNode {
  const { sentences, refused } = report;
  const disagreeing = refused.filter(({ disagrees }) => disagrees);
  // The buttons decide on all that disagree, so all of those are listed.
  const shown = [...disagreeing, ...refused.filter(({ disagrees }) => !disagrees).slice(0, MOST_SHOWN)];
  const decide = (prefer: 'given' | 'reference', title: string): ReactNode => (
    <Button disabled={busy} onClick={() => void checkCases([id], { makeTests: { prefer } })}>
      {title}
    </Button>
  );
  return (
    <Notice
      tone={refused.length > 0 ? 'warn' : 'good'}
      action={<IconButton icon={X} label="Hide this notice" onClick={() => setReport(id, undefined)} />}
    >
      {sentences.join(' ')}
      {shown.length > 0 && (
        <div className="case-refusals" tabIndex={0}>
          {shown.map(({ input, message }, index) => (
            <p key={index}>
              Left out <code>{input}</code>: {message}
            </p>
          ))}
        </div>
      )}
      {refused.length > shown.length && <p>In all, {refused.length} were left out.</p>}
      {disagreeing.length > 0 && (
        <div className="row wrap">
          {decide('reference', "Take the reference's output")}
          {decide('given', 'Keep my output')}
        </div>
      )}
    </Notice>
  );
}

function Waiting({ id, waiting }: Pick<CaseView, 'waiting'> & { id: string }): ReactNode {
  const files = plural(waiting.length, 'dropped file');
  const discard = async (): Promise<void> => {
    const question = { title: `Discard ${files}?`, message: 'The case keeps its tests.', action: 'Discard' };
    if (!(await confirm({ ...question, danger: true }))) return;
    await call(partsApi['discard-inputs'].$post({ json: { case: id } }));
    setReport(id, undefined);
  };
  const actions = (
    <>
      <Button onClick={() => void checkCases([id], { makeTests: {} })}>Make tests</Button>
      <Button onClick={() => perform(discard)}>Discard…</Button>
    </>
  );
  const names = waiting.slice(0, MOST_SHOWN).map(({ path }) => path);
  return (
    <Notice tone="warn" action={actions}>
      {files} {waiting.length === 1 ? 'is not a test' : 'are not tests'} yet: {names.join(', ')}
      {waiting.length > MOST_SHOWN && ' and more'}.
    </Notice>
  );
}

/** The work under way on a case, and the results of that work which are not stored. */
export function WorkNotices({ id, view }: { id: string; view: CaseView }): ReactNode {
  const work = useCaseWork(({ byCase }) => byCase.get(id));
  const { busy = false, problem = null, report, check } = work ?? {};
  const version = view.version?.hash ?? null;
  const isSealRefused = check?.isSealRefused === true && check.version === version;
  const problems = isSealRefused ? check.problems : unstoredProblems(work, { version, conditions: view.conditions });
  return (
    <>
      {busy && <Checking id={id} />}
      <ProblemNotice problem={problem} />
      {problems.length > 0 && (
        <Notice tone="fault">
          {isSealRefused && <strong>Not sealed, because it fails its check.</strong>}
          {problems.map(({ message }) => (
            <p key={message}>{inScreenWords(message)}</p>
          ))}
        </Notice>
      )}
      {report && <ReportNotice id={id} report={report} busy={busy} />}
      {!busy && view.waiting.length > 0 && <Waiting id={id} waiting={view.waiting} />}
    </>
  );
}
