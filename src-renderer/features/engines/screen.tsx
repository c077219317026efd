import { Server } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useResource } from '../../app/api/resource.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { RunButton } from '../../app/session/run-button.tsx';
import { useSession } from '../../app/session/session.ts';
import { Page } from '../../components/layout/page.tsx';
import { Loaded } from '../../components/layout/states.tsx';
import { EngineHealth } from '../start/engine-health.tsx';
import { enginesApi } from './api.ts';
import { EngineWork } from './engine-work.tsx';
import { SettingsForm } from './settings-form.tsx';
import './engines.css';

function Engines(): ReactNode {
  const isOpen = useSession((session) => session.competition !== null);
  const saved = useResource(enginesApi.settings, {});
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
