import { Grid3x3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommands } from '../../app/commands/commands.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { RunButton } from '../../app/session/run-button.tsx';
import { Segmented } from '../../components/controls/fields.tsx';
import { Page } from '../../components/layout/page.tsx';
import { StagedReruns } from '../triage/staged-reruns.tsx';
import { ResultList } from './list.tsx';
import { ResultMatrix } from './matrix.tsx';
import { SelectionBar } from './selection-bar.tsx';
import './results.css';

const VIEWS = [
  { value: 'matrix', label: 'Matrix' },
  { value: 'list', label: 'List' },
];

function Results(): ReactNode {
  const isList = useParams().view === 'list';
  useCommands([
    {
      id: 'results.view',
      title: 'Switch between matrix and list',
      keys: ['v'],
      run: () => setParams({ view: isList ? 'matrix' : 'list' }),
    },
  ]);
  const actions = (
    <>
      <Segmented
        label="View"
        options={VIEWS}
        value={isList ? 'list' : 'matrix'}
        onChange={(view) => setParams({ view })}
      />
      <RunButton />
    </>
  );
  return (
    <Page title="Results" actions={actions}>
      <StagedReruns />
      {isList ? <ResultList /> : <ResultMatrix />}
      <SelectionBar />
    </Page>
  );
}

export default {
  id: 'results',
  title: 'Results',
  icon: Grid3x3,
  component: Results,
  sidebar: { group: 'Judge', order: 20, key: 'r' },
} satisfies Screen;
