import { CircleAlert, Import } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { navigate } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { Button } from '../../components/controls/button.tsx';
import { Page, Toolbar } from '../../components/layout/page.tsx';
import { Empty, Loading, ProblemText } from '../../components/layout/states.tsx';
import { ReportList } from './report-list.tsx';
import { SourceForm } from './source-form.tsx';
import { api, sendImport, useImport, type ShownImport } from './store.ts';
import './import.css';

const PROGRESS_MS = 1000;

function NextStep({ report: { items, dryRun } }: { report: ShownImport }): ReactNode {
  if (dryRun) {
    const addsNothing = !items.some(({ action }) => action === 'create');
    return (
      <Button variant="primary" icon={Import} disabled={addsNothing} onClick={() => void sendImport(false)}>
        Import
      </Button>
    );
  }
  const screen = items.some(({ team }) => team === null) ? 'cases' : 'entries';
  return (
    <Button onClick={() => navigate(screen)}>
      {screen === 'cases' ? 'Go and check the cases' : 'Go to the entries'}
    </Button>
  );
}

function Importing({ name }: { name: string }): ReactNode {
  const line = useResource(api.progress, {}, { pollMs: () => PROGRESS_MS }).data?.line ?? null;
  const stop = useAction(() => call(api.stop.$post()));
  if (line === null) return <Loading label={`Importing ${name}…`} />;
  return (
    <Empty
      icon={Import}
      title={`Importing ${name}…`}
      action={
        <Button busy={stop.busy} onClick={() => stop.run()}>
          Stop
        </Button>
      }
    >
      <span role="status">{line}</span>
    </Empty>
  );
}

function Outcome(): ReactNode {
  const { place, report, problem, working } = useImport();
  if (place === null) {
    return (
      <Empty icon={Import} title="Choose what to import">
        You will see what it adds before anything is written. An import never overwrites a file.
      </Empty>
    );
  }
  if (working === 'planning') return <Loading label={`Reading ${place.name}…`} />;
  if (working === 'importing') return <Importing name={place.name} />;
  const preview = <Button onClick={() => void sendImport(true)}>Preview again</Button>;
  if (problem !== null) {
    return (
      <Empty icon={CircleAlert} title={`${place.name} cannot be imported`} action={preview}>
        <ProblemText problem={problem} />
      </Empty>
    );
  }
  if (report === null) {
    return (
      <Empty icon={Import} title="The options have changed" action={preview}>
        See what they make of {place.name}.
      </Empty>
    );
  }
  return (
    <>
      <Toolbar>
        <strong className="truncate">{place.name}</strong>
        <span className="muted truncate" role="status" title={report.summary}>
          {report.summary}
        </span>
        <span className="spacer" />
        <NextStep report={report} />
      </Toolbar>
      <ReportList report={report} />
    </>
  );
}

function ImportScreen(): ReactNode {
  return (
    <Page title="Import">
      <div className="import">
        <SourceForm />
        <div className="fill">
          <Outcome />
        </div>
      </div>
    </Page>
  );
}

export default {
  id: 'import',
  title: 'Import',
  icon: Import,
  component: ImportScreen,
  sidebar: { group: 'Prepare', order: 50, key: 'i' },
} satisfies Screen;
