import { FolderOpen, FolderPlus, House, Play, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '../../app/api/action.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { createCompetition, openCompetition, openDemo } from '../../app/session/competitions.ts';
import { useSession } from '../../app/session/session.ts';
import { Page } from '../../components/layout/page.tsx';
import { EngineHealth } from './engine-health.tsx';
import { RecentCompetitions } from './recent-competitions.tsx';
import './start.css';

interface WayInProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
  enter: () => Promise<void>;
  disabled?: boolean;
}

function WayIn({ icon: Icon, title, children, enter, disabled = false }: WayInProps): ReactNode {
  const { run, busy } = useAction(enter);
  return (
    <button type="button" className="way-in" disabled={disabled || busy} onClick={() => run()}>
      <Icon />
      <strong>{title}</strong>
      <span className="muted">{children}</span>
    </button>
  );
}

function Start(): ReactNode {
  const inBrowser = useSession((session) => session.host === 'browser');
  return (
    <Page title="Start" document>
      <div className="stack start">
        <div className="start-heading">
          <h2>Run and judge a program-repair competition</h2>
          <p className="muted">
            A competition is a folder of plain files. Every verdict comes from building and testing.
          </p>
        </div>
        <div className="ways-in">
          <WayIn icon={FolderOpen} title="Open a competition" enter={openCompetition} disabled={inBrowser}>
            {inBrowser ? (
              <>
                From a terminal: <code>patchcourt serve DIR</code>
              </>
            ) : (
              'Choose its folder, or drop it on this window.'
            )}
          </WayIn>
          <WayIn icon={FolderPlus} title="New competition" enter={createCompetition} disabled={inBrowser}>
            {inBrowser ? (
              <>
                From a terminal: <code>patchcourt init DIR</code>
              </>
            ) : (
              'Start with a build track and a repair track.'
            )}
          </WayIn>
          <WayIn icon={Play} title="Try the demo" enter={openDemo}>
            Judge the bundled competition and see it ranked.
          </WayIn>
        </div>
        <RecentCompetitions />
        <EngineHealth />
      </div>
    </Page>
  );
}

export default {
  id: 'start',
  title: 'Start',
  icon: House,
  component: Start,
  standalone: true,
  sidebar: { group: 'App', order: 0, key: 's' },
} satisfies Screen;
