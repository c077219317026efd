import { Grid3x3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { RunButton } from '../../app/session/run-button.tsx';
import { Segmented } from '../../components/controls/fields.tsx';
import { Page } from '../../components/layout/page.tsx';
import { Loaded } from '../../components/layout/states.tsx';
import { StagedReruns } from '../triage/staged-reruns.tsx';
import { Failures } from './failures/failures.tsx';
import { ResultList } from './list.tsx';
import { DenseView } from './matrix/dense.tsx';
import { ResultMatrix } from './matrix/matrix.tsx';
import { SelectionBar } from './selection-bar.tsx';
import { api, ShownTrack } from './store.ts';
import './results.css';

const MATRIX = { value: 'matrix', label: 'Matrix', View: ResultMatrix, hasOneTrack: true };
const VIEWS = [
  MATRIX,
  { value: 'dense', label: 'Dense', View: DenseView, hasOneTrack: true },
  { value: 'list', label: 'List', View: ResultList, hasOneTrack: false },
  { value: 'failures', label: 'Failures', View: Failures, hasOneTrack: false },
];

function Results(): ReactNode {
  const params = useParams();
  const { value: view, View, hasOneTrack } = VIEWS.find(({ value }) => value === params.view) ?? MATRIX;
  const choices = useResource(api.choices, {});
  const toggle = (other: string) => (): void => setParams({ view: view === other ? 'matrix' : other });
  useCommands([
    { id: 'results.view', title: 'Switch between matrix and list', keys: ['v'], run: toggle('list') },
    { id: 'results.dense', title: 'Switch between matrix and dense view', keys: ['d'], run: toggle('dense') },
    { id: 'results.failures', title: 'Switch between matrix and failures', keys: ['f'], run: toggle('failures') },
  ]);
  const actions = (
    <>
      <Segmented label="View" options={VIEWS} value={view} onChange={(chosen) => setParams({ view: chosen })} />
      <RunButton />
    </>
  );
  return (
    <Page title="Results" actions={actions}>
      <StagedReruns />
      <Loaded resource={choices}>
        {({ tracks }) => (
          <ShownTrack value={hasOneTrack && tracks.length > 1 ? (params.track ?? tracks[0]?.id) : undefined}>
            <View />
            {view !== 'failures' && <SelectionBar />}
          </ShownTrack>
        )}
      </Loaded>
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
