import { Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../components/controls/button.tsx';
import { useAction } from '../api/action.ts';
import { cancelRun, startRun } from './judging.ts';
import { useSession } from './session.ts';

/** Starts judging the whole competition, or stops the run that is under way. */
export function RunButton(): ReactNode {
  const isRunning = useSession((session) => session.progress !== null);
  const { run, busy } = useAction(() => (isRunning ? cancelRun() : startRun()));
  return (
    <Button
      variant={isRunning ? 'default' : 'primary'}
      icon={isRunning ? Square : Play}
      busy={busy}
      onClick={() => run()}
    >
      {isRunning ? 'Cancel run' : 'Run'}
    </Button>
  );
}
