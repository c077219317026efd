import { Play, RotateCw, Square } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { perform } from '../../app/api/action.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { cancelRun, startRun } from '../../app/session/judging.ts';
import { useSession } from '../../app/session/session.ts';
import { Button } from '../../components/controls/button.tsx';
import { plural } from '../../components/text/format.ts';
import { Keys } from '../../components/text/keys.tsx';
import { confirmRerun } from './rerun.ts';
import {
  clearMarks,
  keyOf,
  toggleMarks,
  toggleMatching,
  useCursor,
  useFilter,
  useMarks,
  type PairIds,
} from './store.ts';

export function SelectionBar(): ReactNode {
  const filter = useFilter();
  const cursor = useCursor();
  const { marks } = useMarks();
  const isRunning = useSession((session) => session.progress !== null);
  // Nothing that a filter hides may stay selected.
  const filterKey = JSON.stringify(filter);
  useEffect(() => clearMarks, [filterKey]);

  const pairs = (): PairIds[] => (marks.size > 0 || cursor === null ? [...marks.values()] : [cursor]);
  const hasTarget = marks.size > 0 || cursor !== null;
  const target = marks.size > 0 || cursor === null ? marks : keyOf(cursor);
  const [cancelled, setCancelled] = useState<typeof target | null>(null);
  const cancel = async (): Promise<void> => {
    await cancelRun({ pairs: pairs() });
    setCancelled(target);
  };
  const start = (begin: () => Promise<void>) => (): void => {
    setCancelled(null);
    perform(begin);
  };
  const note = (
    <span className="spacer truncate" role="status">
      {cancelled === target && 'Cancelled, unless already judged.'}
    </span>
  );
  const actions = [
    {
      id: 'results.run',
      title: 'Run the selection',
      icon: Play,
      keys: ['r'],
      enabled: hasTarget,
      run: start(() => startRun({ pairs: pairs() })),
    },
    {
      id: 'results.rerun',
      title: 'Rerun the selection',
      icon: RotateCw,
      keys: ['Shift+r'],
      enabled: hasTarget,
      run: start(() => confirmRerun(pairs())),
    },
    {
      id: 'results.cancel',
      title: 'Cancel the selection',
      icon: Square,
      keys: ['c'],
      enabled: hasTarget && isRunning,
      run: () => perform(cancel),
    },
  ];
  useCommands([
    ...actions.map(({ icon, ...command }) => ({ ...command, menu: 'Run' as const })),
    {
      id: 'results.mark',
      title: 'Select or deselect the result',
      keys: ['x'],
      run: () => cursor && toggleMarks([cursor]),
    },
    { id: 'results.mark-all', title: 'Select all that are shown', keys: ['a'], run: () => toggleMatching(filter) },
    { id: 'results.unmark', title: 'Select none', keys: ['Escape'], enabled: marks.size > 0, run: clearMarks },
  ]);

  return (
    <div className="selection-bar" role="group" aria-label="Selection">
      {marks.size > 0 ? (
        <>
          <strong className="figure">{plural(marks.size, 'result')} selected</strong>
          <Button variant="ghost" onClick={clearMarks}>
            Select none
          </Button>
          {note}
          {actions.map(({ id, title, icon, enabled, run }) => (
            <Button key={id} icon={icon} disabled={!enabled} onClick={run}>
              {title}
            </Button>
          ))}
        </>
      ) : (
        <>
          <span className="row muted">
            <Keys keys="j k" /> Move
          </span>
          <span className="row muted">
            <Keys keys="Enter" /> Open
          </span>
          <span className="row muted">
            <Keys keys="x" /> Select, to run, rerun or cancel
          </span>
          {note}
          <Button variant="ghost" onClick={() => toggleMatching(filter)}>
            Select all
          </Button>
        </>
      )}
    </div>
  );
}
