import { useEffect, type ReactNode } from 'react';
import type { EngineSettings } from '../../../src-main/sandbox/index.ts';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useDraft } from '../../app/forms/draft.ts';
import { Button } from '../../components/controls/button.tsx';
import { Segmented } from '../../components/controls/fields.tsx';
import { Card } from '../../components/layout/page.tsx';
import { ProblemNotice } from '../../components/layout/states.tsx';
import { enginesApi } from './api.ts';
import { ClusterFields } from './cluster-fields.tsx';
import { DockerFields } from './docker-fields.tsx';

const RUNNERS = [
  { value: 'docker', label: 'Docker' },
  { value: 'kubernetes', label: 'Kubernetes' },
] as const;

export function SettingsForm({ saved, path }: { saved: EngineSettings; path: string }): ReactNode {
  const { value: draft, change: setDraft, exists, discard } = useDraft('engines', saved);
  const save = useAction(() => call(enginesApi.settings.$post({ json: draft })), { inline: true });
  const isChanged = JSON.stringify(draft) !== JSON.stringify(saved);
  // A draft that equals what is saved would hide a later change to the file.
  useEffect(() => (exists && !isChanged ? discard() : undefined));
  const actions = (
    <>
      <Segmented
        label="Runner"
        options={RUNNERS}
        value={draft.runner}
        onChange={(runner) => setDraft({ ...draft, runner })}
      />
      {isChanged && <Button onClick={discard}>Discard</Button>}
      <Button variant="primary" disabled={!isChanged} busy={save.busy} onClick={() => save.run()}>
        Save
      </Button>
    </>
  );
  return (
    <Card title="Where the work runs" actions={actions}>
      <ProblemNotice problem={save.problem} />
      {draft.runner === 'docker' ? (
        <DockerFields settings={draft} onChange={setDraft} />
      ) : (
        <ClusterFields
          settings={draft.kubernetes}
          onChange={(change) => setDraft({ ...draft, kubernetes: { ...draft.kubernetes, ...change } })}
        />
      )}
      <p className="muted">
        These are your own settings, for every competition, from the next run on. They are kept in <code>{path}</code>.
      </p>
    </Card>
  );
}
