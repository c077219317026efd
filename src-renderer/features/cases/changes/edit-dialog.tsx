import type { ReactNode } from 'react';
import type { CaseVersion } from '../../../../src-main/model/index.ts';
import { call } from '../../../app/api/client.ts';
import { useResource } from '../../../app/api/resource.ts';
import { Notice } from '../../../components/layout/states.tsx';
import { authoringApi } from '../store.ts';
import { FilesDialog } from './files-dialog.tsx';

export interface ChangeProps {
  id: string;
  /** Null for a broken case. */
  version: CaseVersion | null;
  onClose: () => void;
}

/** What a change to this case will need before it counts. */
export function ChangeWarnings({ id, version }: Omit<ChangeProps, 'onClose'>): ReactNode {
  const frozen = useResource(authoringApi.settings, { query: { case: id } }).data?.frozen;
  return (
    <>
      {version !== null && version.seal.status !== 'unsealed' && (
        <Notice tone="warn">This case is sealed. Seal it again afterwards, or nobody is judged on it.</Notice>
      )}
      {frozen && <Notice tone="warn">The cases are frozen. A change counts only after Phases &gt; Amend.</Notice>}
    </>
  );
}

export function EditDialog({ id, version, onClose }: ChangeProps): ReactNode {
  const saved = useResource(authoringApi.settings, { query: { case: id } });
  return (
    <FilesDialog
      title={`Settings of ${id}`}
      files={{ ...saved, data: saved.data && [{ path: 'case.yaml', text: saved.data.text }] }}
      hint={`Its keys are ${saved.data?.keys.join(', ')}.`}
      onSave={([edit]) =>
        call(authoringApi.settings.$post({ json: { case: id, before: edit?.before ?? '', text: edit?.text ?? '' } }))
      }
      onClose={onClose}
    >
      <ChangeWarnings id={id} version={version} />
    </FilesDialog>
  );
}
