import type { ReactNode } from 'react';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { Keys } from '../../components/text/keys.tsx';
import { groupCommands, useCommandTable } from './commands.ts';

export function HelpSheet({ onClose }: { onClose: () => void }): ReactNode {
  const groups = groupCommands(useCommandTable().filter(({ keys }) => keys?.length));
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={onClose}>
      <div className="help-sheet" tabIndex={0}>
        {groups.map(([heading, commands]) => (
          <section key={heading}>
            <h3>{heading}</h3>
            {commands.map(({ id, title, keys = [] }) => (
              <div key={id} className="row">
                <span className="spacer">{title}</span>
                {keys.map((chord) => (
                  <Keys key={chord} keys={chord} />
                ))}
              </div>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
