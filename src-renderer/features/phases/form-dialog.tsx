import type { ReactNode } from 'react';
import { useAction } from '../../app/action.ts';
import { Button } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Notice, ProblemText } from '../../components/states.tsx';

interface FormDialogProps {
  title: string;
  description: string;
  /** The verb on its button. */
  action: string;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Closes when `onSubmit` succeeds, and otherwise shows why not. */
export function FormDialog({ action, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const submit = useAction(() => onSubmit().then(dialog.onClose), { inline: true });
  const actions = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={submit.busy}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} onSubmit={submit.run} actions={actions}>
      {children}
      {submit.problem && (
        <Notice tone="bad">
          <ProblemText problem={submit.problem} />
        </Notice>
      )}
    </Dialog>
  );
}
