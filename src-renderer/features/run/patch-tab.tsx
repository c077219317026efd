import { FileX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AttemptView } from '../../../src-main/api/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { Select } from '../../components/controls/fields.tsx';
import { Toolbar } from '../../components/layout/page.tsx';
import { Empty, Notice } from '../../components/layout/states.tsx';
import { CaseDiff, diffApi } from '../../viewers/diff/case-diff.tsx';
import { PlainText } from '../../viewers/plain-text.tsx';
import { StoredSource } from '../../viewers/source-viewer.tsx';
import { AdoptButton } from './adopt-button.tsx';

interface PatchTabProps {
  view: AttemptView;
  index: number;
  blind: boolean;
}

export function PatchTab({ view: { attempt, verdict }, index, blind }: PatchTabProps): ReactNode {
  const [from, setFrom] = useState('source');
  const choices = useResource(diffApi.choices, { query: { case: attempt.case } }).data;
  const patch = attempt.facts.patches[index];
  if (patch === undefined) {
    return (
      <Empty icon={FileX} title="No patch">
        Nothing was offered for this case, or the attempt ended before it was read. The stages' logs say which.
      </Empty>
    );
  }
  const to = `${attempt.id}:${index}`;
  const own = attempt.facts.patches.flatMap(({ name, applied }, at) =>
    applied ? { id: `${attempt.id}:${at}`, name } : [],
  );
  const others = blind ? [] : (choices?.patches ?? []).filter(({ id }) => !id.startsWith(`${attempt.id}:`));
  const options = [
    { value: 'source', label: 'Against the source' },
    ...(choices?.hasReference ? [{ value: 'reference', label: 'Against the reference' }] : []),
    ...own.filter(({ id }) => id !== to).map(({ id, name }) => ({ value: id, label: `Against ${name}` })),
    ...others.map(({ id, team, name }) => ({ value: id, label: `Against ${team}: ${name}` })),
    { value: 'submitted', label: 'As submitted' },
  ];
  const canAdopt = choices?.hasReference === false && verdict.solved && verdict.patches[index]?.failure === null;
  const controls = (
    <>
      <Select
        className="input run-select"
        aria-label="Compare with"
        value={from}
        options={options}
        onChange={setFrom}
      />
      {canAdopt && <AdoptButton attempt={attempt} patch={patch.name} />}
    </>
  );
  return (
    <div className="fill compact-toolbar">
      {patch.refusal && (
        <Notice tone="bad">
          <PlainText text={patch.refusal.message} />
        </Notice>
      )}
      {patch.notes.length > 0 && <Notice>{patch.notes.join(' ')}</Notice>}
      {patch.applied === null || from === 'submitted' ? (
        <>
          <Toolbar>
            {patch.applied === null ? <span className="muted">{patch.name}, as submitted</span> : controls}
          </Toolbar>
          <StoredSource blob={patch.submitted} path="submitted.diff" />
        </>
      ) : (
        <CaseDiff
          label={`Changes in ${patch.name}`}
          {...{ case: attempt.case, from, to, controls }}
          findings={from === 'source' ? verdict.patches[index]?.findings : undefined}
        />
      )}
    </div>
  );
}
