import type { ReactNode } from 'react';
import type { KeptAside } from '../../../../src-main/folder/index.ts';
import { perform } from '../../../app/api/action.ts';
import { call } from '../../../app/api/client.ts';
import { useResource } from '../../../app/api/resource.ts';
import { setParams } from '../../../app/navigation/router.ts';
import { confirm } from '../../../components/dialogs/confirm.tsx';
import { RemovedButton } from '../../../components/dialogs/removed-button.tsx';
import { toast } from '../../../components/dialogs/toast.tsx';
import { partsApi } from '../store.ts';

function restore({ kind, id }: KeptAside): void {
  perform(() => call(partsApi.restore.$post({ json: { kind: kind === 'test' ? kind : 'case', id } })));
}

export function toastRemoved(kept: KeptAside, more: string[] = []): void {
  toast([`Removed ${kept.name}.`, ...more].join(' '), { title: 'Undo', run: () => restore(kept) });
}

export async function removeCase(id: string): Promise<void> {
  const message = 'It leaves the ranking, for every team. Its folder and its results are kept, and it can be put back.';
  if (!(await confirm({ title: `Remove ${id}?`, message, action: 'Remove', danger: true }))) return;
  toastRemoved(await call(partsApi.remove.$post({ json: { case: id } })));
  setParams({ case: null });
}

export function RemovedCases(): ReactNode {
  const removed = useResource(partsApi.removed, {}).data ?? [];
  return <RemovedButton title="Removed cases and tests" removed={removed} onPutBack={restore} />;
}
