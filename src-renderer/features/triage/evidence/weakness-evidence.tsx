import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LimitUse } from '../../../../src-main/model/index.ts';
import type { WeaknessItem } from '../../../../src-main/workflows/triage/index.ts';
import { useResource } from '../../../app/api/resource.ts';
import { href, setParams, useParams } from '../../../app/navigation/router.ts';
import { Facts } from '../../../components/layout/page.tsx';
import { Empty, Loaded } from '../../../components/layout/states.tsx';
import { Tabs, type Tab } from '../../../components/layout/tabs.tsx';
import { BuildErrors } from '../../../viewers/log/build-errors.tsx';
import { LogViewer } from '../../../viewers/log/log-viewer.tsx';
import { TestBrowser } from '../../../viewers/test-browser.tsx';
import { api } from '../api.ts';

function SetAsideTests({ item }: { item: WeaknessItem }): ReactNode {
  const tests = useResource(api.tests, { query: { item: item.id } }, { live: false });
  return <Loaded resource={tests}>{(rows) => <TestBrowser tests={rows} />}</Loaded>;
}

function Figures({ use: { name, needed, limit } }: { use: LimitUse }): ReactNode {
  const items: [string, ReactNode][] = [
    ['Limit', <code key={name}>{name}</code>],
    ['Allowed', limit],
    ['The reference needs', `${needed.toFixed(1)} (${Math.round((100 * needed) / limit)}%)`],
  ];
  return (
    <div className="padded">
      <Facts items={items} />
    </div>
  );
}

function tabsOf(item: WeaknessItem): Tab[] {
  const { setAside = [], limitUse, qualification, log } = item.evidence;
  return [
    setAside.length > 0 && {
      id: 'tests',
      title: 'The reference on these tests',
      content: <SetAsideTests item={item} />,
    },
    limitUse && { id: 'figures', title: 'Figures', content: <Figures use={limitUse} /> },
    qualification && {
      id: 'errors',
      title: 'Errors',
      content: (
        <div className="padded">
          <BuildErrors qualification={qualification} />
        </div>
      ),
    },
    log && { id: 'log', title: log.title, content: <LogViewer log={log.blob} label={log.title} /> },
  ].flatMap((tab) => tab || []);
}

export function WeaknessEvidence({ item }: { item: WeaknessItem }): ReactNode {
  const { tab } = useParams();
  const tabs = tabsOf(item);
  if (tabs.length > 0)
    return <Tabs label="Evidence" tabs={tabs} value={tab} onChange={(id) => setParams({ tab: id })} />;
  return (
    <Empty
      icon={FlaskConical}
      title="No run to show"
      action={<a href={href('cases', { case: item.case, tab: 'tests' })}>Open the case</a>}
    >
      The case's page lists its tests. You can add tests and check the case there.
    </Empty>
  );
}
