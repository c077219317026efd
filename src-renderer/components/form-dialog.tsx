import type { ReactNode } from 'react';
import { useAction } from '../app/action.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { ProblemNotice } from './states.tsx';

interface FormDialogProps {
  title: string;
  description?: string;
  wide?: boolean;
  /** The verb on its button. */
  action: string;
  /** Of its button. */
  disabled?: boolean;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Closes when `onSubmit` succeeds, and otherwise shows why not. */
export function FormDialog({ action, disabled, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const submit = useAction(() => onSubmit().then(dialog.onClose), { inline: true });
  const actions = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={submit.busy} disabled={disabled}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} onSubmit={submit.run} actions={actions}>
      {children}
      <ProblemNotice problem={submit.problem} />
    </Dialog>
  );
}
