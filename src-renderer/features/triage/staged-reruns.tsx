import { RotateCw } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { StagedView } from '../../../src-main/workflows/triage/index.ts';
import { refetchLive } from '../../app/api/query-client.ts';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { useSession } from '../../app/session/session.ts';
import { Button } from '../../components/controls/button.tsx';
import { Notice } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import { Keys } from '../../components/text/keys.tsx';
import { StagedDialog } from './actions/staged-dialog.tsx';
import { api } from './api.ts';
import './triage.css';

function Review({ staged, running }: StagedView): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const review = (): void => setOpen(true);
  useCommands([
    { id: 'triage.staged', title: 'Review the staged reruns…', keys: ['s'], enabled: !running, run: review },
  ]);
  const changed = staged.filter((result) => result.changed).length;
  return (
    <>
      <Notice
        tone={changed > 0 ? 'warn' : 'accent'}
        icon={RotateCw}
        action={
          <Button aria-label="Review" busy={running} onClick={review}>
            Review <Keys keys="s" />
          </Button>
        }
      >
        Reruns of {plural(staged.length, 'result')} are staged, and {changed === 0 ? 'none' : changed} ended otherwise.
        They replace nothing until you apply them.
      </Notice>
      {isOpen && <StagedDialog results={staged} onClose={() => setOpen(false)} />}
    </>
  );
}

/** For a screen that has fetched the staged reruns itself. */
export function StagedNotice({ staged, running }: StagedView): ReactNode {
  // The end of a run alone makes no screen fetch again.
  const isOutrun = useSession(({ progress }) => running && progress === null);
  useEffect(() => {
    if (isOutrun) refetchLive();
  }, [isOutrun]);
  return staged.length > 0 && <Review staged={staged} running={running} />;
}

/** Belongs on every screen that can start a rerun. */
export function StagedReruns(): ReactNode {
  const { data } = useResource(api.staged, {});
  return data && <StagedNotice {...data} />;
}
