import { Download, Flag, Play } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { download } from '../../app/api/transfer.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { startRun } from '../../app/session/judging.ts';
import { Button } from '../../components/controls/button.tsx';
import { Select } from '../../components/controls/fields.tsx';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { Card, Page } from '../../components/layout/page.tsx';
import { Loaded, Loading } from '../../components/layout/states.tsx';
import { formatBytes, plural } from '../../components/text/format.ts';
import { phasesApi, type Phases } from './api.ts';
import { AppealsCard } from './appeals-card.tsx';
import { FinalCard } from './final-card.tsx';
import { InboxCard } from './inbox-card.tsx';
import { SubmissionsCard } from './submissions-card.tsx';

const RankHistory = lazy(() => import('./rank-history.tsx'));

function ValidationCard({ phases: { sets } }: { phases: Phases }): ReactNode {
  const run = useAction(() => startRun({ set: 'public' }));
  const action = (
    <Button icon={Play} busy={run.busy} onClick={run.run}>
      Run the public cases
    </Button>
  );
  return (
    <Card
      title="Public validation"
      detail={plural(sets.find(({ set }) => set === 'public')?.cases ?? 0, 'case')}
      actions={action}
    >
      <p className="muted">
        Judges each team's final version on the public cases, wherever that has not been done yet.
      </p>
    </Card>
  );
}

function FeedbackCard({ phases: { teams } }: { phases: Phases }): ReactNode {
  const [chosen, setChosen] = useState('');
  const team = teams.includes(chosen) ? chosen : teams[0];
  const save = useAction((id: string) => download(phasesApi.feedback.$post({ json: { team: id, html: true } })));
  const saveAll = useAction(() => download(phasesApi['all-feedback'].$post()));
  const actions = team !== undefined && (
    <>
      <Select
        aria-label="Team"
        value={team}
        options={teams.map((value) => ({ value, label: value }))}
        onChange={setChosen}
      />
      <Button icon={Download} busy={save.busy} onClick={() => save.run(team)}>
        Save its page
      </Button>
      <Button icon={Download} busy={saveAll.busy} onClick={saveAll.run}>
        Save all as a zip
      </Button>
    </>
  );
  return (
    <Card title="Feedback" actions={actions}>
      <p className="muted">
        A team's page has its score, its diffs, first errors and logs on each public case, and what changed since its
        last version. Of the hidden set it tells only the totals, after the deadline. The zip has each page as plain
        text too.
      </p>
    </Card>
  );
}

async function freeOldArtifacts(): Promise<void> {
  const plan = await call(phasesApi['gc-preview'].$post());
  if (plan.removedBytes === 0)
    return toast(`Nothing is old enough to go. The rules keep ${formatBytes(plan.keptBytes)}.`);
  const message = `This deletes ${formatBytes(plan.removedBytes)} of logs and files that no result still needs, and cannot be undone. Verdicts stay.`;
  if (!(await confirm({ title: 'Free old artifacts?', message, action: 'Delete', danger: true }))) return;
  const { removedBytes, keptBytes } = await call(phasesApi.gc.$post());
  toast(`Freed ${formatBytes(removedBytes)}. The rules keep the other ${formatBytes(keptBytes)}.`);
}

function PhasesScreen(): ReactNode {
  const phases = useResource(phasesApi.index, {});
  const cleanUp = useAction(freeOldArtifacts);
  return (
    <Page
      title="Phases"
      document
      actions={
        <Button busy={cleanUp.busy} onClick={cleanUp.run}>
          Free old artifacts…
        </Button>
      }
    >
      <Loaded resource={phases}>
        {(data) => (
          <>
            <SubmissionsCard phases={data} />
            <InboxCard />
            <ValidationCard phases={data} />
            <FeedbackCard phases={data} />
            <FinalCard phases={data} />
            <AppealsCard />
            <Card title="Rank over submissions" detail="On the public set">
              <Suspense fallback={<Loading />}>
                <RankHistory />
              </Suspense>
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

export default {
  id: 'phases',
  title: 'Phases',
  icon: Flag,
  component: PhasesScreen,
  sidebar: { group: 'Judge', order: 40, key: 'p' },
} satisfies Screen;
