import { ArchiveRestore } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { KeptAside } from '../../../../src-main/folder/index.ts';
import { perform, useAction } from '../../../app/api/action.ts';
import { call } from '../../../app/api/client.ts';
import { useResource } from '../../../app/api/resource.ts';
import { setParams } from '../../../app/navigation/router.ts';
import { Button } from '../../../components/controls/button.tsx';
import { confirm } from '../../../components/dialogs/confirm.tsx';
import { Dialog } from '../../../components/dialogs/dialog.tsx';
import { toast } from '../../../components/dialogs/toast.tsx';
import { ProblemNotice } from '../../../components/layout/states.tsx';
import { PlainTable } from '../../../components/tables/plain-table.tsx';
import type { Column } from '../../../components/tables/table.tsx';
import { formatTime, humanize } from '../../../components/text/format.ts';
import { partsApi } from '../store.ts';

function restore({ kind, id }: KeptAside): Promise<unknown> {
  return call(partsApi.restore.$post({ json: { kind: kind === 'test' ? kind : 'case', id } }));
}

export function toastRemoved(kept: KeptAside, more: string[] = []): void {
  toast([`Removed ${kept.name}.`, ...more].join(' '), { title: 'Undo', run: () => perform(() => restore(kept)) });
}

export async function removeCase(id: string): Promise<void> {
  const message =
    'It leaves the ranking, for every team. Its folder and its results are kept, and Removed puts it back.';
  if (!(await confirm({ title: `Remove ${id}?`, message, action: 'Remove', danger: true }))) return;
  toastRemoved(await call(partsApi.remove.$post({ json: { case: id } })));
  setParams({ case: null });
}

/** Shown once a case or a test has been removed. */
export function RemovedButton(): ReactNode {
  const removed = useResource(partsApi.removed, {}).data ?? [];
  const [isOpen, setOpen] = useState(false);
  const putBack = useAction((kept: KeptAside) => restore(kept).then(() => setOpen(removed.length > 1)), {
    inline: true,
  });
  const columns: Column<KeptAside>[] = [
    { title: 'Name', cell: ({ name }) => name },
    { title: 'Kind', cell: ({ kind }) => humanize(kind) },
    { title: 'Removed', cell: ({ removedAt }) => formatTime(removedAt) },
    { title: 'Undo', align: 'right', cell: (kept) => <Button onClick={() => putBack.run(kept)}>Put back</Button> },
  ];
  if (removed.length === 0) return null;
  return (
    <>
      <Button icon={ArchiveRestore} onClick={() => setOpen(true)}>
        Removed…
      </Button>
      {isOpen && (
        <Dialog wide title="Removed cases and tests" onClose={() => setOpen(false)}>
          <ProblemNotice problem={putBack.problem} />
          <PlainTable label="Removed" columns={columns} rows={removed} rowKey={({ id }) => id} />
        </Dialog>
      )}
    </>
  );
}
