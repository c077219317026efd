import { Server } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useResource } from '../../app/resource.ts';
import { RunButton } from '../../app/run-button.tsx';
import type { Screen } from '../../app/screen.ts';
import { useSession } from '../../app/session.ts';
import { Page } from '../../components/page.tsx';
import { Loaded } from '../../components/states.tsx';
import { EngineHealth } from '../start/engine-health.tsx';
import { enginesApi } from './api.ts';
import { EngineWork } from './engine-work.tsx';
import './engines.css';
import { SettingsForm } from './settings-form.tsx';

function Engines(): ReactNode {
  const isOpen = useSession((session) => session.competition !== null);
  const saved = useResource([], () => enginesApi.settings.$get());
  return (
    <Page title="Engines" actions={isOpen && <RunButton />} document>
      <EngineWork />
      <Loaded resource={saved}>
        {({ settings, path }) => (
          <Fragment key={JSON.stringify(settings)}>
            <SettingsForm saved={settings} path={path} />
            <EngineHealth />
          </Fragment>
        )}
      </Loaded>
    </Page>
  );
}

export default {
  id: 'engines',
  title: 'Engines',
  icon: Server,
  component: Engines,
  standalone: true,
  sidebar: { group: 'App', order: 10, key: 'n' },
} satisfies Screen;
