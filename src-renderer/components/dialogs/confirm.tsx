import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button } from '../controls/button.tsx';
import { Dialog } from './dialog.tsx';

interface Question {
  title: string;
  message: ReactNode;
  /** The verb on the button that says yes. */
  action: string;
  danger?: boolean;
}

const useAsked = create<{ asked: (Question & { resolve: (yes: boolean) => void }) | null }>(() => ({ asked: null }));

export function confirm(question: Question): Promise<boolean> {
  useAsked.getState().asked?.resolve(false);
  return new Promise((resolve) => useAsked.setState({ asked: { ...question, resolve } }));
}

export function Confirmation(): ReactNode {
  const { asked } = useAsked();
  if (!asked) return null;
  const answer = (yes: boolean): void => {
    useAsked.setState({ asked: null });
    asked.resolve(yes);
  };
  return (
    <Dialog
      title={asked.title}
      description={asked.message}
      onClose={() => answer(false)}
      actions={
        <>
          <Button onClick={() => answer(false)}>Cancel</Button>
          <Button variant={asked.danger ? 'danger' : 'primary'} onClick={() => answer(true)}>
            {asked.action}
          </Button>
        </>
      }
    />
  );
}
