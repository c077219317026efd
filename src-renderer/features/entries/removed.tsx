import type { ReactNode } from 'react';
import type { KeptAside } from '../../../src-main/folder/index.ts';
import { perform } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { navigate, setParams } from '../../app/navigation/router.ts';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { RemovedButton } from '../../components/dialogs/removed-button.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { entriesApi } from './api.ts';

function restore({ id, name }: KeptAside): void {
  perform(async () => {
    await call(entriesApi.restore.$post({ json: { id } }));
    navigate('entries', { team: name });
  });
}

export async function removeEntry(team: string): Promise<void> {
  const message = `${team} leaves the results and the ranking, with every version that it sent. Its files are kept aside, and can be put back with their verdicts.`;
  if (!(await confirm({ title: `Remove ${team}?`, message, action: 'Remove', danger: true }))) return;
  setParams({ team: null });
  const kept = await call(entriesApi.remove.$post({ json: { team } }));
  toast(`Removed ${team}.`, { title: 'Undo', run: () => restore(kept) });
}

export function RemovedEntries(): ReactNode {
  const removed = useResource(entriesApi.removed, {}).data ?? [];
  return <RemovedButton title="Removed entries" removed={removed} onPutBack={restore} />;
}
