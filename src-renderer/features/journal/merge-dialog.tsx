import { useState, type ReactNode } from 'react';
import type { MergeView, Side } from '../../../src-main/workflows/triage/index.ts';
import { call } from '../../app/api/client.ts';
import { usePostedResource } from '../../app/api/resource.ts';
import { useBlind } from '../../app/session/blind.ts';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { DecisionDialog } from '../../components/dialogs/decision-dialog.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { Notice } from '../../components/layout/states.tsx';
import { formatTime, plural } from '../../components/text/format.ts';
import { api } from './api.ts';

const SIDE_NAMES = new Map<Side, string>([
  ['ours', 'Ours'],
  ['theirs', 'Theirs'],
]);

interface ConflictProps {
  conflict: MergeView['conflicts'][number];
  kept: Side | undefined;
  onKeep: (side: Side) => void;
}

function Conflict({ conflict, kept, onKeep }: ConflictProps): ReactNode {
  return (
    <div className="journal-conflict" role="radiogroup" aria-label={`Conflict: ${conflict.ours.what}`}>
      {[...SIDE_NAMES].map(([side, name]) => {
        const { what, who, when, why } = conflict[side];
        return (
          <label key={side}>
            <input type="radio" name={conflict.id} checked={kept === side} onChange={() => onKeep(side)} />
            <span>
              <strong>
                {name}: {what}
              </strong>
              <span>{why}</span>
              <span className="muted">
                {who}, {formatTime(when)}
              </span>
            </span>
          </label>
        );
      })}
    </div>
  );
}

function Settle({ place, view, onClose }: { place: string; view: MergeView; onClose: () => void }): ReactNode {
  const { incoming, known, skipped, conflicts } = view;
  const blind = useBlind();
  const [choices, setChoices] = useState(Object.fromEntries(conflicts.map(({ id }): [string, Side] => [id, 'ours'])));
  const json = { place, blind, choices };
  const preview = usePostedResource(api['merge-preview'], { json });
  return (
    <DecisionDialog
      title="Merge a journal"
      description={`${plural(incoming, 'new decision')}, ${known} already here, ${plural(conflicts.length, 'conflict')}.${conflicts.length > 0 ? ' Choose the ruling that stands in each.' : ''}`}
      action="Merge"
      preview={preview}
      suggestedReason={conflicts.length === 0 ? 'Kept in a merge of journals.' : ''}
      onDecide={(reason) => call(api.merge.$post({ json: { ...json, reason } }))}
      onClose={onClose}
    >
      {skipped.length > 0 && <Notice>Left out, since they belong to their copy alone: {skipped.join('; ')}.</Notice>}
      {conflicts.map((conflict) => (
        <Conflict
          key={conflict.id}
          conflict={conflict}
          kept={choices[conflict.id]}
          onKeep={(side) => setChoices({ ...choices, [conflict.id]: side })}
        />
      ))}
    </DecisionDialog>
  );
}

export function MergeDialog({ onClose }: { onClose: () => void }): ReactNode {
  const blind = useBlind();
  const [compared, setCompared] = useState<{ place: string; view: MergeView } | null>(null);
  if (compared !== null) return <Settle {...compared} onClose={onClose} />;
  const compare = async (place: string): Promise<void> => {
    const view = await call(api.compare.$post({ json: { place, blind } }));
    if (view.incoming > 0 || view.conflicts.length > 0) return setCompared({ place, view });
    toast('That journal has nothing new to merge.');
    onClose();
  };
  return (
    <Dialog
      title="Merge a journal"
      description="You see conflicts and the effect on the ranking before anything is merged."
      onClose={onClose}
    >
      <DropZone
        label="Drop another organizer's journal"
        hint="The file that Export wrote."
        pick="file"
        accept=".json"
        onPlace={({ id }) => compare(id)}
      />
    </Dialog>
  );
}
