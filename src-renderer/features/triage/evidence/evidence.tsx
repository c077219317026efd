import { FileX, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Exhibit, FaultItem, FindingItem } from '../../../../src-main/workflows/triage/index.ts';
import { useResource } from '../../../app/api/resource.ts';
import { useCommands } from '../../../app/commands/commands.ts';
import { setParams, useParams } from '../../../app/navigation/router.ts';
import { Panes } from '../../../components/layout/panes.tsx';
import { Empty, Loaded } from '../../../components/layout/states.tsx';
import { Tabs } from '../../../components/layout/tabs.tsx';
import { CaseDiff, diffApi } from '../../../viewers/diff/case-diff.tsx';
import { LogViewer } from '../../../viewers/log/log-viewer.tsx';
import { attemptsApi } from '../api.ts';
import { BASELINE_TITLES, Comparisons } from './comparison.tsx';

/** The name by which the diff routes know an exhibit's patch. */
export function sideOf({ attempt, patch }: Exhibit): string {
  return `${attempt}:${patch?.index ?? 0}`;
}

export function Log({ log, label, missing }: { log: string | null; label: string; missing: string }): ReactNode {
  if (log !== null) return <LogViewer log={log} label={label} />;
  return (
    <Empty icon={ScrollText} title="No log">
      {missing}
    </Empty>
  );
}

function Reference({ caseId }: { caseId: string }): ReactNode {
  const choices = useResource(diffApi.choices, { query: { case: caseId } }, { live: false });
  return (
    <Loaded resource={choices}>
      {({ hasReference }) =>
        hasReference ? (
          <CaseDiff label="The reference's changes" case={caseId} from="source" to="reference" />
        ) : (
          <Empty icon={FileX} title="No reference">
            Add a reference.diff to the case to see the organizer's fix here.
          </Empty>
        )
      }
    </Loaded>
  );
}

export function FindingEvidence({ item }: { item: FindingItem }): ReactNode {
  const { tab } = useParams();
  const [exhibit] = item.exhibits;
  const comparisons = useResource(attemptsApi[':id'].comparisons, {
    param: { id: `${exhibit?.attempt ?? 0}` },
    query: { patch: `${exhibit?.patch?.index ?? 0}` },
  });
  const { kind = 'reference', log = item.referenceLog } = comparisons.data?.[0] ?? {};
  const comparison = {
    id: 'comparison',
    title: 'Comparison',
    content: <Loaded resource={comparisons}>{(all) => <Comparisons comparisons={all} />}</Loaded>,
  };
  const others = [
    { id: 'reference', title: 'Reference', content: <Reference caseId={item.case} /> },
    {
      id: 'log',
      title: 'Build log',
      content: <Log log={exhibit?.log ?? null} label="Build log" missing="This patch was not built." />,
    },
    {
      id: 'reference-log',
      title: `${BASELINE_TITLES[kind]}'s log`,
      content: <Log log={log} label={`The ${kind}'s build log`} missing="No reference was built for this case." />,
    },
  ];
  // A finding with no place in the patch comes from running, and the comparison is its evidence.
  const isFromRunning = item.findings.every(({ path }) => path === null);
  const tabs = isFromRunning ? [comparison, ...others] : [...others, comparison];
  const shown = Math.max(
    0,
    tabs.findIndex(({ id }) => id === tab),
  );
  useCommands([
    {
      id: 'triage.tab',
      title: 'Next of the reference, the logs and the comparison',
      keys: ['t'],
      run: () => setParams({ tab: tabs[(shown + 1) % tabs.length]?.id }),
    },
  ]);
  if (exhibit === undefined) return null;
  return (
    <Panes id="triage-evidence" orientation="vertical" sizes={[54, 46]}>
      <CaseDiff
        label="The patch"
        case={item.case}
        from="source"
        to={sideOf(exhibit)}
        findings={item.findings}
        focus={0}
      />
      <Tabs label="Beside the patch" tabs={tabs} value={tab} onChange={(id) => setParams({ tab: id })} />
    </Panes>
  );
}

export function FaultEvidence({ item }: { item: FaultItem }): ReactNode {
  const log = item.exhibits.find((exhibit) => exhibit.log !== null)?.log ?? null;
  return (
    <Log
      log={log}
      label="Log of the stage that failed"
      missing="The stage failed before it wrote anything. Its cause is above."
    />
  );
}
