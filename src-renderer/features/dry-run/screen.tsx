import { FlaskConical, Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { useSession } from '../../app/session/session.ts';
import { Button } from '../../components/controls/button.tsx';
import { Segmented } from '../../components/controls/fields.tsx';
import { Page } from '../../components/layout/page.tsx';
import { formatScore } from '../../components/ranking/standing.tsx';
import { Outcomes } from './outcomes.tsx';
import { SetUp } from './set-up.tsx';
import { dryRunApi, startDryRun, useChoice } from './store.ts';

const VIEWS = [
  { value: 'set-up', label: 'Set up' },
  { value: 'results', label: 'Results' },
];

function DryRun(): ReactNode {
  const run = useResource(dryRunApi.latest, {}).data?.run ?? null;
  const shown = useParams().view === 'results' ? run : null;
  const isReady = useChoice(
    ({ dropped, cases }) => dropped !== null && (dropped.needsCase ? cases.size === 1 : cases.size > 0),
  );
  const start = useAction(startDryRun);
  const cancel = useAction(() => call(dryRunApi.cancel.$post()));
  const action = run?.running
    ? { ...cancel, title: 'Cancel', icon: Square, enabled: true }
    : { ...start, title: 'Try', icon: Play, enabled: isReady };
  useCommands([
    {
      id: 'dry-run.go',
      title: `${action.title} the dry run`,
      keys: ['Shift+r'],
      enabled: action.enabled,
      run: action.run,
    },
  ]);
  const tracks = useSession(({ competition }) => competition?.tracks) ?? [];
  const scores = tracks.flatMap(({ id, scoring }) => {
    const score = shown?.scores.find(({ track }) => track === id)?.score ?? null;
    return score === null ? [] : `${formatScore(scoring, score)} on ${id}`;
  });
  const actions = (
    <>
      {run && (
        <Segmented
          label="View"
          value={shown ? 'results' : 'set-up'}
          options={VIEWS}
          onChange={(view) => setParams({ view })}
        />
      )}
      <Button variant="primary" icon={action.icon} busy={action.busy} disabled={!action.enabled} onClick={action.run}>
        {action.title}
      </Button>
    </>
  );
  return (
    <Page
      title="Dry run"
      detail={scores.length > 0 ? `These cases score ${scores.join(' and ')}` : undefined}
      actions={actions}
      document={shown === null}
    >
      {shown ? <Outcomes run={shown} /> : <SetUp />}
    </Page>
  );
}

export default {
  id: 'dry-run',
  title: 'Dry run',
  icon: FlaskConical,
  component: DryRun,
  sidebar: { group: 'Prepare', order: 40, key: 'd' },
} satisfies Screen;
