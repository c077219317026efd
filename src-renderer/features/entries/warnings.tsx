import type { ReactNode } from 'react';
import type { Problem } from '../../../src-main/lib/index.ts';
import { Button } from '../../components/controls/button.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { Notice, ProblemText } from '../../components/layout/states.tsx';

const MOST_SHOWN = 5;

/** What the reader of an entry had to say, such as that a case is misspelt. */
export function EntryWarnings({ warnings }: { warnings: readonly Problem[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warn">
      {warnings.slice(0, MOST_SHOWN).map((warning, at) => (
        <p key={at}>
          <ProblemText problem={warning} />
        </p>
      ))}
      {warnings.length > MOST_SHOWN && <p>And {warnings.length - MOST_SHOWN} more.</p>}
    </Notice>
  );
}

export interface Taken {
  title: string;
  warnings: Problem[];
}

/** For an entry that was taken in with warnings, which a toast would not show for long enough. */
export function WarningsDialog({ title, warnings, onClose }: Taken & { onClose: () => void }): ReactNode {
  return (
    <Dialog title={title} onClose={onClose} actions={<Button onClick={onClose}>OK</Button>}>
      <EntryWarnings warnings={warnings} />
    </Dialog>
  );
}
