import { Play, RotateCw, Square } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { perform } from '../../app/api/action.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { cancelRun, startRerun, startRun } from '../../app/session/judging.ts';
import { useSession } from '../../app/session/session.ts';
import { Button } from '../../components/controls/button.tsx';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { plural } from '../../components/text/format.ts';
import { Keys } from '../../components/text/keys.tsx';
import { clearMarks, toggleMarks, toggleMatching, useCursor, useFilter, useMarks, type PairIds } from './store.ts';

async function rerun(pairs: PairIds[]): Promise<void> {
  const agreed = await confirm({
    title: `Rerun ${plural(pairs.length, 'result')}?`,
    message:
      'Everything is built and tested again, without the cache. You then see old against new, and apply or discard.',
    action: 'Rerun',
  });
  if (agreed) await startRerun({ pairs });
}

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
  const actions = [
    {
      id: 'results.run',
      title: 'Run the selection',
      icon: Play,
      keys: ['r'],
      enabled: hasTarget,
      run: () => perform(() => startRun({ pairs: pairs() })),
    },
    {
      id: 'results.rerun',
      title: 'Rerun the selection',
      icon: RotateCw,
      keys: ['Shift+r'],
      enabled: hasTarget,
      run: () => perform(() => rerun(pairs())),
    },
    {
      id: 'results.cancel',
      title: 'Cancel the selection',
      icon: Square,
      keys: ['c'],
      enabled: hasTarget && isRunning,
      run: () => perform(() => cancelRun({ pairs: pairs() })),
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
          <span className="spacer" />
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
          <span className="spacer" />
          <Button variant="ghost" onClick={() => toggleMatching(filter)}>
            Select all
          </Button>
        </>
      )}
    </div>
  );
}
