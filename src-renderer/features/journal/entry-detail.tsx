import { Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { JournalRow } from '../../../src-main/workflows/triage/index.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { href } from '../../app/navigation/router.ts';
import { useBlind } from '../../app/session/blind.ts';
import { Button } from '../../components/controls/button.tsx';
import { UndoDialog } from '../../components/dialogs/undo-dialog.tsx';
import { Facts, Toolbar } from '../../components/layout/page.tsx';
import { PlainText } from '../../viewers/plain-text.tsx';

const CONSEQUENCES: Partial<Record<JournalRow['kind'], string>> = {
  freeze: 'This unfreezes the competition and undoes its amendments. The journal keeps all of it.',
  amend:
    'The final goes back to what was pinned before, and later amendments are undone too. The journal keeps all of it.',
  rejudge: 'The verdicts from before count again. Reruns that were staged are staged once more.',
  undo: 'The decision that it undid stands again.',
  'rebuttal-release': 'The journal keeps both. A packet that was sent out cannot be called back.',
};

export function EntryDetail({ row }: { row: JournalRow }): ReactNode {
  const blind = useBlind();
  const [undoing, setUndoing] = useState<JournalRow | null>(null);
  const undoable = row.state !== 'undone';
  useCommands([
    { id: 'journal.undo', title: 'Undo this decision…', keys: ['u'], enabled: undoable, run: () => setUndoing(row) },
  ]);
  const lines = row.details.map((line) => <div key={line}>{line}</div>);
  const results: [string, ReactNode][] = lines.length > 0 ? [['Results', lines]] : [];
  return (
    <section className="fill" aria-label="The selected entry">
      <Toolbar>
        <h2 className="truncate">
          No. {row.number}: {row.what}
        </h2>
        <span className="spacer" />
        {row.item !== null && <a href={href('triage', { item: row.item })}>See it in Triage</a>}
        <Button icon={Undo2} disabled={!undoable} onClick={() => setUndoing(row)}>
          Undo…
        </Button>
      </Toolbar>
      <div className="scroll padded" tabIndex={0}>
        <Facts
          items={[
            ['Why', <PlainText text={row.why} />],
            ...results,
            ['Who', row.who],
            ['When', row.when],
            ['Id', <code>{row.id}</code>],
            ['Link', <code>{row.link}</code>],
          ]}
        />
      </div>
      {undoing && (
        <UndoDialog
          entries={[undoing.id]}
          title={`Undo: ${undoing.what}`}
          description={CONSEQUENCES[undoing.kind]}
          blind={blind}
          onClose={() => setUndoing(null)}
        />
      )}
    </section>
  );
}
