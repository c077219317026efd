import { useState, type ReactNode } from 'react';
import { MOST_RERUNS } from '../../../../src-main/model/browser.ts';
import { perform } from '../../../app/api/action.ts';
import { useBlind } from '../../../app/session/blind.ts';
import { startRerun } from '../../../app/session/judging.ts';
import { Button } from '../../../components/controls/button.tsx';
import { Field, TextInput } from '../../../components/controls/fields.tsx';
import { FilterSelect } from '../../../components/controls/filter-bar.tsx';
import { Dialog } from '../../../components/dialogs/dialog.tsx';
import type { Inbox } from '../api.ts';
import { ask } from '../store.ts';

export function RejudgeDialog({ inbox }: { inbox: Inbox }): ReactNode {
  const blind = useBlind();
  const [chosen, setChosen] = useState({ tracks: '', cases: '', teams: '' });
  const [times, setTimes] = useState('1');
  const only = (id: string): string[] | undefined => (id === '' ? undefined : [id]);
  const start = (): void => {
    ask(null);
    perform(() =>
      startRerun({
        tracks: only(chosen.tracks),
        cases: only(chosen.cases),
        teams: only(chosen.teams),
        times: Number(times),
        blind,
      }),
    );
  };
  const choice = (label: string, key: keyof typeof chosen): ReactNode => (
    <FilterSelect
      label={label}
      value={chosen[key]}
      options={inbox[key]}
      onChange={(id) => setChosen({ ...chosen, [key]: id })}
    />
  );
  return (
    <Dialog
      title="Rejudge"
      description="The selection is judged again without the cache. You then see old against new, and apply or discard."
      onClose={() => ask(null)}
      onSubmit={start}
      actions={
        <>
          <Button onClick={() => ask(null)}>Cancel</Button>
          <Button type="submit" variant="primary">
            Stage the reruns
          </Button>
        </>
      }
    >
      <div className="row wrap">
        {choice('Track', 'tracks')}
        {choice('Case', 'cases')}
        {choice('Team', 'teams')}
      </div>
      <Field label="Reruns of each result" name="times" hint="More than one shows whether a verdict is steady.">
        <TextInput type="number" required min={1} max={MOST_RERUNS} value={times} onChange={setTimes} />
      </Field>
    </Dialog>
  );
}
