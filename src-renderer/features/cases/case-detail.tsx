import { FolderOpen, Lock, Pencil, Stethoscope, Trash2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CaseView } from '../../../src-main/workflows/cases/index.ts';
import { perform } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import { useSession } from '../../app/session/session.ts';
import { Button, IconButton } from '../../components/controls/button.tsx';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { Toolbar } from '../../components/layout/page.tsx';
import { Loaded } from '../../components/layout/states.tsx';
import { Tabs, type Tab } from '../../components/layout/tabs.tsx';
import { plural } from '../../components/text/format.ts';
import { ResultTable } from '../run/result-table.tsx';
import { CaseSummary, Checksums } from './case-summary.tsx';
import { LogTab, ReferenceTab, SourceTab } from './case-tabs.tsx';
import { EditDialog } from './changes/edit-dialog.tsx';
import { removeCase } from './changes/removed.tsx';
import { TestsTab } from './changes/tests-tab.tsx';
import { HealthBadges } from './health.tsx';
import { authoringApi, casesApi, checkCases, useCaseWork } from './store.ts';
import { WorkNotices } from './work-notices.tsx';

function tabsOf(id: string, view: CaseView): Tab[] {
  const { version, logs } = view;
  const summary = { id: 'summary', title: 'Summary', content: <CaseSummary id={id} view={view} /> };
  const attempts = { id: 'attempts', title: 'Attempts', content: <ResultTable of={{ case: id }} /> };
  if (version === null) return [summary, attempts];
  return [
    summary,
    { id: 'source', title: 'Source', content: <SourceTab version={version} /> },
    { id: 'log', title: 'Failure log', content: <LogTab version={version} logs={logs} /> },
    { id: 'tests', title: 'Tests', content: <TestsTab version={version} /> },
    { id: 'reference', title: 'Reference', content: <ReferenceTab version={version} /> },
    attempts,
    { id: 'checksums', title: 'Checksums', content: <Checksums version={version} /> },
  ];
}

async function seal(id: string, changed: string[]): Promise<void> {
  const message = `New checksums make the changes to ${plural(changed.length, 'file')} part of the case, if it passes its check.`;
  if (changed.length > 0 && !(await confirm({ title: 'Accept the changes?', message, action: 'Seal again' }))) return;
  await checkCases([id], { seal: true });
}

function Detail({ id, view }: { id: string; view: CaseView }): ReactNode {
  const { tab } = useParams();
  const busy = useCaseWork(({ byCase }) => byCase.get(id)?.busy ?? false);
  const tabs = tabsOf(id, view);
  const check = (): void => void checkCases([id]);
  const close = (): void => setParams({ case: null });
  const isDesktop = useSession(({ host }) => host === 'desktop');
  const [isEditing, setEditing] = useState(false);
  const show = (): void => perform(() => call(authoringApi.show.$post({ json: { case: id } })));
  const remove = (): void => perform(() => removeCase(id));
  const sealing = view.version?.seal;
  useCommands([
    { id: 'case.check', title: 'Check this case', keys: ['c'], enabled: !busy, run: check },
    { id: 'case.edit', title: 'Edit this case…', keys: ['e'], run: () => setEditing(true) },
    { id: 'case.show', title: "Show this case's folder", enabled: isDesktop, run: show },
    { id: 'case.remove', title: 'Remove this case…', enabled: !busy, run: remove },
    { id: 'case.close', title: 'Close this case', keys: ['Escape'], run: close },
    ...tabs.map(({ id: name, title }, at) => ({
      id: `case.${name}`,
      title: `Show the ${title.toLowerCase()}`,
      keys: [`Mod+${at + 1}`],
      run: () => setParams({ tab: name }),
    })),
  ]);
  return (
    <>
      <Toolbar>
        <h2 className="truncate">{id}</h2>
        <HealthBadges
          sealed={sealing?.status === 'intact'}
          waiting={0}
          id={id}
          version={view.version?.hash ?? null}
          conditions={view.conditions}
        />
        <span className="spacer" />
        {isDesktop && <IconButton icon={FolderOpen} label="Show the case's folder" onClick={show} />}
        <Button icon={Pencil} onClick={() => setEditing(true)}>
          Edit…
        </Button>
        <Button icon={Stethoscope} disabled={busy} onClick={check}>
          Check
        </Button>
        {sealing !== undefined && sealing.status !== 'intact' && (
          <Button icon={Lock} disabled={busy} onClick={() => void seal(id, sealing.changed)}>
            Seal
          </Button>
        )}
        <IconButton icon={Trash2} label="Remove the case" disabled={busy} onClick={remove} />
        <IconButton icon={X} label="Close the case" onClick={close} />
      </Toolbar>
      <WorkNotices id={id} view={view} />
      <Tabs label="Parts of the case" tabs={tabs} value={tab} onChange={(chosen) => setParams({ tab: chosen })} />
      {isEditing && <EditDialog id={id} version={view.version} onClose={() => setEditing(false)} />}
    </>
  );
}

export function CaseDetail({ id }: { id: string }): ReactNode {
  const view = useResource(casesApi.view, { query: { case: id } });
  return <Loaded resource={view}>{(data) => <Detail key={id} id={id} view={data} />}</Loaded>;
}
