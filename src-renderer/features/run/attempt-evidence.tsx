import { useState, type ReactNode } from 'react';
import type { AttemptView } from '../../../src-main/api/index.ts';
import { STAGES } from '../../../src-main/model/browser.ts';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { Panes } from '../../components/layout/panes.tsx';
import { Loaded } from '../../components/layout/states.tsx';
import { Tabs, type Tab } from '../../components/layout/tabs.tsx';
import { TestBrowser } from '../../viewers/test-browser.tsx';
import { Conversation } from '../agents/conversation.tsx';
import { KeptFilesTab } from '../agents/kept-files.tsx';
import { attemptsApi } from './api.ts';
import { focusOnStage, openingFocus } from './focus.ts';
import { LogsTab } from './logs-tab.tsx';
import { PatchTab } from './patch-tab.tsx';
import { ResourcesTab } from './resources-tab.tsx';
import { StagePane } from './stage-pane.tsx';
import { countTests } from './verdict-words.ts';

export const EVIDENCE_PANES = { id: 'evidence', sizes: [27, 73], firstMinPixels: 215 };

interface AttemptEvidenceProps {
  attempt: number;
  /** Offers no other team's patch to compare with, since that would name the team. */
  blind?: boolean;
  /** Shown under the stages. */
  children?: ReactNode;
}

function TestsTab({ attempt, index }: { attempt: number; index: number }): ReactNode {
  const request = { param: { id: String(attempt) }, query: { patch: String(index) } };
  const tests = useResource(attemptsApi[':id'].tests, request);
  return <Loaded resource={tests}>{(rows) => <TestBrowser tests={rows} />}</Loaded>;
}

function Evidence({
  view,
  blind = false,
  children,
}: { view: AttemptView } & Omit<AttemptEvidenceProps, 'attempt'>): ReactNode {
  const { attempt } = view;
  const { facts } = attempt;
  const [focus, setFocus] = useState(() => openingFocus(view));
  const index = focus.patch;
  const tabs: Tab[] = [
    {
      id: 'patch',
      title: 'Patch',
      count: view.verdict.patches[index]?.findings.length || undefined,
      content: <PatchTab key={index} view={view} index={index} blind={blind} />,
    },
    { id: 'logs', title: 'Logs', content: <LogsTab view={view} focus={focus} onFocus={setFocus} /> },
    {
      id: 'tests',
      title: 'Tests',
      count: countTests(view, index),
      content: <TestsTab attempt={attempt.id} index={index} />,
    },
    { id: 'resources', title: 'Resources', content: <ResourcesTab attempt={attempt} index={index} /> },
    ...(facts.transcript === null
      ? []
      : [{ id: 'conversation', title: 'Conversation', content: <Conversation attempt={attempt.id} /> }]),
    ...(facts.keptFiles === undefined
      ? []
      : [{ id: 'files', title: 'Files', content: <KeptFilesTab attempt={attempt.id} /> }]),
  ];
  const stepStage = (by: number): void => {
    const stage = STAGES[focus.stage === null ? 0 : STAGES.indexOf(focus.stage) + by];
    if (stage !== undefined) setFocus(focusOnStage(facts, stage, index));
  };
  useCommands([
    ...tabs.map(({ id, title }, at) => ({
      id: `evidence.${id}`,
      title: `Show the ${title.toLowerCase()}`,
      keys: [`Mod+${at + 1}`],
      run: () => setFocus({ ...focus, tab: id }),
    })),
    { id: 'evidence.next-stage', title: 'Next stage', keys: ['Shift+j'], run: () => stepStage(1) },
    { id: 'evidence.previous-stage', title: 'Previous stage', keys: ['Shift+k'], run: () => stepStage(-1) },
    {
      id: 'evidence.next-patch',
      title: 'Next patch',
      keys: ['p'],
      enabled: facts.patches.length > 1,
      run: () => setFocus({ ...focus, patch: (index + 1) % facts.patches.length }),
    },
  ]);
  return (
    <Panes {...EVIDENCE_PANES}>
      <StagePane view={view} focus={focus} onFocus={setFocus}>
        {children}
      </StagePane>
      <Tabs label="Evidence" tabs={tabs} value={focus.tab} onChange={(tab) => setFocus({ ...focus, tab })} />
    </Panes>
  );
}

/** The seven stages of any stored attempt, beside its evidence. It opens on the first stage that failed. */
export function AttemptEvidence({ attempt, ...rest }: AttemptEvidenceProps): ReactNode {
  const view = useResource(attemptsApi[':id'], { param: { id: String(attempt) } });
  return <Loaded resource={view}>{(data) => <Evidence key={attempt} view={data} {...rest} />}</Loaded>;
}
