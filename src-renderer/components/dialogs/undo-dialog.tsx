import type { ReactNode } from 'react';
import type routes from '../../../src-main/api/routes/journal.ts';
import { call, client } from '../../app/api/client.ts';
import { usePostedResource } from '../../app/api/resource.ts';
import { DecisionDialog } from './decision-dialog.tsx';

const api = client<typeof routes>('journal');

interface UndoDialogProps {
  /** The ids of journal entries. */
  entries: string[];
  title?: string;
  description?: ReactNode;
  /** Shows teams by their aliases. */
  blind?: boolean;
  onUndone?: () => void;
  onClose: () => void;
}

export function UndoDialog({
  entries,
  title = 'Undo the decision',
  description = 'The journal keeps both the decision and its undoing.',
  blind = false,
  onUndone,
  onClose,
}: UndoDialogProps): ReactNode {
  const preview = usePostedResource(api['undo-preview'], { json: { entries, blind } });
  return (
    <DecisionDialog
      title={title}
      description={description}
      action="Undo"
      preview={preview}
      onDecide={(reason) => call(api.undo.$post({ json: { entries, blind, reason } })).then(onUndone)}
      onClose={onClose}
    />
  );
}
