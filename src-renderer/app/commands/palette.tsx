import { Command as Menu, defaultFilter } from 'cmdk';
import { Dialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Keys } from '../../components/text/keys.tsx';
import { useResource } from '../api/resource.ts';
import { navigate } from '../navigation/router.ts';
import { useBlind } from '../session/blind.ts';
import { sessionApi } from '../session/session.ts';
import { groupCommands, useCommandTable, type ConsoleCommand } from './commands.ts';

/** The cases and teams whose names hold the text. Blind review is offered no team. */
function useJumps(text: string): ConsoleCommand[] {
  const blind = useBlind();
  const { data } = useResource(sessionApi.find, text === '' ? null : { query: { text } }, {
    live: false,
  });
  return [
    ...(data?.cases ?? []).map((id) => ({
      id: `case:${id}`,
      title: id,
      group: 'Cases',
      run: () => navigate('cases', { case: id }),
    })),
    ...(blind ? [] : (data?.teams ?? [])).map((id) => ({
      id: `team:${id}`,
      title: id,
      group: 'Teams',
      run: () => navigate('entries', { team: id }),
    })),
  ];
}

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState('');
  const table = useCommandTable().filter(({ id, enabled }) => enabled !== false && id !== 'view.palette');
  const jumps = useJumps(text.trim());
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="dialog palette" aria-describedby={undefined}>
          <Dialog.Title className="visually-hidden">Command palette</Dialog.Title>
          <Menu
            loop
            vimBindings={false}
            label="Search"
            filter={(_id, search, titles = []) => defaultFilter(titles.join(' '), search)}
          >
            <Menu.Input value={text} onValueChange={setText} placeholder="Type a command, a case or a team" />
            <Menu.List>
              <Menu.Empty>Nothing matches. Try fewer letters.</Menu.Empty>
              {groupCommands([...table, ...jumps]).map(([heading, commands]) => (
                <Menu.Group key={heading} heading={heading}>
                  {commands.map(({ id, title, keys, run }) => (
                    <Menu.Item
                      key={id}
                      value={id}
                      keywords={[title]}
                      onSelect={() => {
                        onClose();
                        // Once the dialog has let go of the focus, which the command may want.
                        setTimeout(run);
                      }}
                    >
                      <span className="truncate spacer">{title}</span>
                      {keys?.[0] && <Keys keys={keys[0]} />}
                    </Menu.Item>
                  ))}
                </Menu.Group>
              ))}
            </Menu.List>
          </Menu>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
