import type { ReactNode } from 'react';
import type { Item } from '../../../../src-main/workflows/triage/index.ts';
import { useBlind } from '../../../app/session/blind.ts';
import { UndoDialog } from '../../../components/dialogs/undo-dialog.tsx';
import { DisqualifyDialog, RulingDialog, VoidDialog } from './act-dialogs.tsx';
import { AnswerDialog } from './appeal-actions.tsx';
import type { Inbox } from '../api.ts';
import { RejudgeDialog } from './rejudge-dialog.tsx';
import { ask, useTriage } from '../store.ts';

interface OpenDialogProps {
  inbox: Inbox;
  shown: readonly Item[];
  selected: Item | undefined;
}

export function OpenDialog({ inbox, shown, selected }: OpenDialogProps): ReactNode {
  const { asked } = useTriage();
  const blind = useBlind();
  switch (asked?.kind) {
    case 'rule':
      return <RulingDialog asked={asked} shown={shown} />;
    case 'answer':
      return <AnswerDialog asked={asked} />;
    case 'void':
      return <VoidDialog first={selected?.case} among={inbox.cases} />;
    case 'disqualify':
      return <DisqualifyDialog first={selected?.teams[0]} among={inbox.teams} />;
    case 'undo':
      return (
        <UndoDialog
          entries={asked.entries}
          blind={blind}
          onUndone={() => useTriage.setState({ lastEntries: [] })}
          onClose={() => ask(null)}
        />
      );
    case 'rejudge':
      return <RejudgeDialog inbox={inbox} />;
    case undefined:
      return null;
  }
}
