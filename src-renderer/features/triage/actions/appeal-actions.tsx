import { CircleSlash, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AppealItem } from '../../../../src-main/workflows/triage/index.ts';
import { perform } from '../../../app/api/action.ts';
import { useCommands } from '../../../app/commands/commands.ts';
import { href } from '../../../app/navigation/router.ts';
import { useBlind } from '../../../app/session/blind.ts';
import { startRerun } from '../../../app/session/judging.ts';
import { Button } from '../../../components/controls/button.tsx';
import { Toolbar } from '../../../components/layout/page.tsx';
import { Keys } from '../../../components/text/keys.tsx';
import { placeOf } from '../badges.tsx';
import { Remedies } from '../evidence/appeal-evidence.tsx';
import { ask, type Asked } from '../store.ts';
import { ActDialog } from './act-dialogs.tsx';

export function AppealActions({ item }: { item: AppealItem }): ReactNode {
  const blind = useBlind();
  const rejudge = (): void => perform(() => startRerun({ items: [item.id], blind }));
  const verbs = [
    { title: 'Dismiss', key: '1', run: () => ask({ kind: 'answer', ruling: 'dismiss', item }) },
    { title: 'Uphold', key: '2', run: () => ask({ kind: 'answer', ruling: 'uphold', item }) },
    ...(item.exhibits.length === 0 ? [] : [{ title: 'Rerun', key: '3', run: rejudge }]),
  ];
  useCommands(
    verbs.map(({ title, key, run }) => ({ id: `appeal.${key}`, title: `${title} this appeal`, keys: [key], run })),
  );
  const { entry } = item;
  return (
    <Toolbar>
      {verbs.map(({ title, key, run }) => (
        <Button key={key} aria-label={title} aria-keyshortcuts={key} onClick={run}>
          {title}
          <Keys keys={key} />
        </Button>
      ))}
      {item.case !== null && (
        <>
          <Button icon={CircleSlash} onClick={() => ask({ kind: 'void' })}>
            Void the case…
          </Button>
          <a href={href('phases')}>Amend on Phases</a>
        </>
      )}
      <span className="spacer" />
      {entry && (
        <Button icon={Undo2} onClick={() => ask({ kind: 'undo', entries: [entry.id] })}>
          Undo…
        </Button>
      )}
    </Toolbar>
  );
}

export function AnswerDialog({ asked: { ruling, item } }: { asked: Extract<Asked, { kind: 'answer' }> }): ReactNode {
  const verb = ruling === 'uphold' ? 'Uphold' : 'Dismiss';
  return (
    <ActDialog
      act={{ kind: 'answer', appeals: [item.id], ruling }}
      title={`${verb} the appeal`}
      description={`${placeOf(item)}. The team reads your reason, without the names of other teams and of cases that it may not know.`}
      action={verb}
    >
      <Remedies appeal={item.id} />
    </ActDialog>
  );
}
