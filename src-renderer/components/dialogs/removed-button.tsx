import { ArchiveRestore } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { KeptAside } from '../../../src-main/folder/index.ts';
import { Button } from '../controls/button.tsx';
import { PlainTable } from '../tables/plain-table.tsx';
import type { Column } from '../tables/table.tsx';
import { formatTime, humanize } from '../text/format.ts';
import { Dialog } from './dialog.tsx';

interface RemovedButtonProps {
  /** Of the list that the button opens. */
  title: string;
  removed: readonly KeptAside[];
  onPutBack: (kept: KeptAside) => void;
}

/** Lists what is kept aside. It shows nothing until something has been removed. */
export function RemovedButton({ title, removed, onPutBack }: RemovedButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (removed.length === 0) return null;
  const putBack = (kept: KeptAside): void => {
    setOpen(false);
    onPutBack(kept);
  };
  const columns: Column<KeptAside>[] = [
    { title: 'Name', cell: ({ name }) => name },
    { title: 'Kind', cell: ({ kind }) => humanize(kind) },
    { title: 'Removed', cell: ({ removedAt }) => formatTime(removedAt) },
    { title: 'Undo', align: 'right', cell: (kept) => <Button onClick={() => putBack(kept)}>Put back</Button> },
  ];
  return (
    <>
      <Button icon={ArchiveRestore} onClick={() => setOpen(true)}>
        {removed.length} removed…
      </Button>
      {isOpen && (
        <Dialog wide title={title} onClose={() => setOpen(false)}>
          <PlainTable label={title} columns={columns} rows={removed} rowKey={({ id }) => id} />
        </Dialog>
      )}
    </>
  );
}
