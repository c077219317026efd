import type { ReactNode } from 'react';
import { useCommands } from '../../app/commands/commands.ts';
import { setBlind, useBlind } from '../../app/session/blind.ts';
import { Checkbox } from './fields.tsx';

export function BlindSwitch(): ReactNode {
  const blind = useBlind();
  useCommands([
    {
      id: 'review.blind',
      title: blind ? 'Show who the teams are' : 'Hide who the teams are',
      keys: ['b'],
      run: () => setBlind(!blind),
    },
  ]);
  return <Checkbox label="Blind" title="Hide who the teams are" value={blind} onChange={setBlind} />;
}
