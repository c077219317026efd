import { useState, type ReactNode } from 'react';
import type { Preview } from '../../../src-main/scoring/index.ts';
import { useAction } from '../../app/api/action.ts';
import type { Resource } from '../../app/api/resource.ts';
import { Button } from '../controls/button.tsx';
import { Field, TextInput } from '../controls/fields.tsx';
import { Loaded, ProblemNotice } from '../layout/states.tsx';
import { RankingPreview } from '../ranking/ranking-preview.tsx';
import { Dialog } from './dialog.tsx';
import { useReviewer } from './reviewer.tsx';
import { SubmitButton } from './submit-button.tsx';

interface DecisionDialogProps {
  title: string;
  description?: ReactNode;
  /** The verb on the button. */
  action: string;
  danger?: boolean;
  /** The effect on the ranking. Nothing is decided until it has been worked out. */
  preview?: Resource<Preview>;
  /** A suggested reason. It starts selected, so that Enter accepts it and typing replaces it. */
  suggestedReason?: string;
  /** The route that it calls signs with `reviewerName()`. The dialog closes when it resolves, and shows a failure. */
  onDecide: (reason: string) => Promise<unknown>;
  onClose: () => void;
  /** Shown above the effect. */
  children?: ReactNode;
}

/** Shows a decision's effect and takes its reason; the first time, also the reviewer's name. */
export function DecisionDialog({
  title,
  description,
  action,
  danger = false,
  preview,
  suggestedReason = '',
  onDecide,
  onClose,
  children,
}: DecisionDialogProps): ReactNode {
  const reviewer = useReviewer();
  const [reason, setReason] = useState(suggestedReason);
  const decide = useAction(
    async () => {
      await reviewer.save();
      await onDecide(reason.trim());
      onClose();
    },
    { inline: true },
  );
  const loading = reviewer.loading || preview?.loading === true;
  const isRefused = reviewer.isReadOnly || Boolean(preview?.problem);
  const problem = decide.problem ?? reviewer.problem;

  return (
    <Dialog
      wide={preview !== undefined}
      title={title}
      description={description}
      onClose={onClose}
      onSubmit={() => decide.run()}
      actions={
        <>
          {reviewer.note}
          <Button onClick={onClose}>Cancel</Button>
          <SubmitButton
            variant={danger ? 'danger' : 'primary'}
            loading={loading}
            busy={decide.busy}
            disabled={isRefused}
          >
            {action}
          </SubmitButton>
        </>
      }
    >
      {children}
      {preview && (
        <div className="decision-effect">
          <Loaded resource={preview} label="Working out the effect…" problemTitle="This cannot be done now">
            {(effect) => <RankingPreview preview={effect} />}
          </Loaded>
        </div>
      )}
      <Field label="Reason">
        <TextInput
          autoFocus
          required
          pattern=".*\S.*"
          value={reason}
          onChange={setReason}
          onFocus={(event) => event.target.select()}
        />
      </Field>
      {reviewer.field}
      <ProblemNotice problem={problem} />
    </Dialog>
  );
}
