import type { ReactNode } from 'react';
import { useAction } from '../../app/api/action.ts';
import { useResource } from '../../app/api/resource.ts';
import { download } from '../../app/api/transfer.ts';
import { Button } from '../../components/controls/button.tsx';
import { DecisionDialog } from '../../components/dialogs/decision-dialog.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { Loaded, Notice } from '../../components/layout/states.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import { api } from './api.ts';

const WORDS = {
  title: 'Packet for the teams',
  description:
    'The surviving patches under pseudonyms, with their sources and public tests. It holds no reference and no private test.',
};

export function PacketDialog({ onClose }: { onClose: () => void }): ReactNode {
  const packet = useResource(api.packet, {}, { live: false });
  const send = (reason: string): Promise<File> =>
    download(api.packet.$post({ json: { hash: packet.data?.hash ?? '', reason } }));
  const save = useAction(() => send('').then(onClose));
  const contents = (
    <Loaded resource={packet} problemTitle="The packet cannot be made now">
      {({ cases, notes }) => (
        <>
          <PlainTable
            label="Cases in the packet"
            rows={cases}
            rowKey={({ id }) => id}
            columns={[
              { title: 'Case', cell: ({ id }) => id },
              { title: 'Set', cell: ({ hidden }) => (hidden ? 'Hidden' : 'Public') },
              { title: 'Patches', align: 'right', cell: ({ patches }) => patches },
            ]}
          />
          {notes.map((note) => (
            <Notice key={note} tone="warn">
              {note}
            </Notice>
          ))}
        </>
      )}
    </Loaded>
  );
  if (packet.data?.cases.some(({ hidden }) => hidden)) {
    return (
      <DecisionDialog
        {...WORDS}
        title="Release hidden cases to the teams"
        action="Release"
        suggestedReason="Released for the rebuttal."
        onDecide={send}
        onClose={onClose}
      >
        {contents}
      </DecisionDialog>
    );
  }
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={save.busy} disabled={packet.data === undefined}>
        Save the zip
      </Button>
    </>
  );
  return (
    <Dialog {...WORDS} onClose={onClose} onSubmit={() => save.run()} actions={actions}>
      {contents}
    </Dialog>
  );
}
