import { Bot, Download, FolderOutput } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { KitReport } from '../../../src-main/workflows/kit/index.ts';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { chooseFolder, download } from '../../app/api/transfer.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { useSession } from '../../app/session/session.ts';
import { Button } from '../../components/controls/button.tsx';
import { Card, Page } from '../../components/layout/page.tsx';
import { Loaded, Notice } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import { agentsApi } from './api.ts';
import { SettingsCard } from './settings-card.tsx';

function KitCard(): ReactNode {
  const isDesktop = useSession(({ host }) => host === 'desktop');
  const [report, setReport] = useState<KitReport | null>(null);
  const write = useAction(async () => {
    const place = await chooseFolder('Where to write the kit');
    if (place) setReport(await call(agentsApi.kit.$post({ json: { place: place.id } })));
  });
  const starter = useAction(() => download(agentsApi.starter.$post()));
  const starterTool = useAction(() => download(agentsApi['starter-tool'].$post()));
  const actions = (
    <>
      <Button icon={Download} busy={starter.busy} onClick={starter.run}>
        Starter agent
      </Button>
      <Button icon={Download} busy={starterTool.busy} onClick={starterTool.run}>
        Starter tool
      </Button>
      <Button icon={FolderOutput} busy={write.busy} disabled={!isDesktop} onClick={write.run}>
        Export a kit…
      </Button>
    </>
  );
  return (
    <Card title="For competitors" actions={actions}>
      <p className="muted">
        A kit holds the rules and the public cases, with no private tests, references, hidden cases or entries.
        Competitors open it here for a dry run.
        {!isDesktop && ' A browser cannot choose a folder: use patchcourt export-kit.'}
      </p>
      {report && (
        <Notice tone="good">
          Wrote {plural(report.cases.length, 'case')} to <code>{report.folder}</code>.
        </Notice>
      )}
      {report?.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
    </Card>
  );
}

function Agents(): ReactNode {
  const settings = useResource(agentsApi.settings, {});
  return (
    <Page title="Agents" document>
      <Loaded resource={settings}>{(saved) => <SettingsCard saved={saved} />}</Loaded>
      <KitCard />
    </Page>
  );
}

export default {
  id: 'agents',
  title: 'Agents',
  icon: Bot,
  component: Agents,
  sidebar: { group: 'Prepare', order: 35, key: 'a' },
} satisfies Screen;
