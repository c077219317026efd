import { ArchiveRestore } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { KeptAside } from '../../../src-main/folder/index.ts';
import { perform } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { navigate, setParams } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { formatTime } from '../../components/text/format.ts';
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
  const [isOpen, setOpen] = useState(false);
  if (removed.length === 0) return null;
  const putBack = (kept: KeptAside): void => {
    setOpen(false);
    restore(kept);
  };
  const columns: Column<KeptAside>[] = [
    { title: 'Team', cell: ({ name }) => name },
    { title: 'Removed', cell: ({ removedAt }) => formatTime(removedAt) },
    { title: 'Undo', align: 'right', cell: (kept) => <Button onClick={() => putBack(kept)}>Put back</Button> },
  ];
  return (
    <>
      <Button icon={ArchiveRestore} onClick={() => setOpen(true)}>
        {removed.length} removed…
      </Button>
      {isOpen && (
        <Dialog title="Removed entries" onClose={() => setOpen(false)}>
          <PlainTable label="Removed entries" columns={columns} rows={removed} rowKey={({ id }) => id} />
        </Dialog>
      )}
    </>
  );
}
