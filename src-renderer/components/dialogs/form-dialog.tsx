import type { ReactNode } from 'react';
import { useAction } from '../../app/api/action.ts';
import { Button } from '../controls/button.tsx';
import { ProblemNotice } from '../layout/states.tsx';
import { Dialog } from './dialog.tsx';
import { useReviewer } from './reviewer.tsx';
import { SubmitButton } from './submit-button.tsx';

interface FormDialogProps {
  title: string;
  description?: string;
  wide?: boolean;
  isChanged?: boolean;
  /** The verb on its button. */
  action: string;
  /** Of its button. */
  disabled?: boolean;
  /** The outcome goes into the journal, so the dialog asks for the reviewer's name if none is known. */
  journalled?: boolean;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

/** Closes when `onSubmit` succeeds, and otherwise shows why not. */
export function FormDialog({
  action,
  disabled = false,
  journalled = false,
  onSubmit,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  const reviewer = useReviewer(journalled);
  const submit = useAction(
    () =>
      reviewer
        .save()
        .then(() => onSubmit())
        .then(dialog.onClose),
    { inline: true },
  );
  const actions = (
    <>
      {reviewer.note}
      <Button onClick={dialog.onClose}>Cancel</Button>
      <SubmitButton
        variant="primary"
        loading={reviewer.loading}
        busy={submit.busy}
        disabled={disabled || reviewer.isReadOnly}
      >
        {action}
      </SubmitButton>
    </>
  );
  return (
    <Dialog {...dialog} onSubmit={submit.run} actions={actions}>
      {children}
      {reviewer.field}
      <ProblemNotice problem={submit.problem ?? reviewer.problem} />
    </Dialog>
  );
}
