import { Compass } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Confirmation } from '../components/dialogs/confirm.tsx';
import { useJuror } from '../components/dialogs/reviewer.tsx';
import { Toasts } from '../components/dialogs/toast.tsx';
import { Page } from '../components/layout/page.tsx';
import { Empty, Loading, Notice } from '../components/layout/states.tsx';
import { useAppCommands, useNativeChrome, type Overlay } from './commands/app-commands.ts';
import { HelpSheet } from './commands/help-sheet.tsx';
import { Palette } from './commands/palette.tsx';
import { CrashGuard } from './crash-guard.tsx';
import { useRoute } from './navigation/router.ts';
import { resolveScreen } from './navigation/screens.ts';
import { Sidebar } from './navigation/sidebar.tsx';
import { useSession } from './session/session.ts';
import { StatusBar } from './status-bar.tsx';
import './app.css';

function NoSuchScreen(): ReactNode {
  return (
    <Page title="Not found">
      <Empty icon={Compass} title="There is no such screen">
        Choose one from the sidebar.
      </Empty>
    </Page>
  );
}

export function App(): ReactNode {
  const name = useSession((session) => session.competition?.name);
  const folder = useSession((session) => session.competition?.folder);
  const connection = useSession((session) => session.connection);
  const route = useRoute((state) => state.screen);
  const screen = resolveScreen(route, folder !== undefined);
  const [overlay, setOverlay] = useState<Overlay>(null);
  const juror = useJuror();
  useAppCommands(setOverlay);
  useNativeChrome();
  useEffect(() => {
    document.title = name === undefined ? 'Patchcourt' : `${name} – Patchcourt`;
  }, [name]);

  // Left on the sidebar's link, the focus would take the Enter that is meant for the screen.
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    if (document.activeElement?.closest('.sidebar')) main.current?.focus();
  }, [screen]);

  const Content = screen?.component ?? NoSuchScreen;
  return (
    <div className="app">
      <Sidebar current={screen?.parent ?? screen?.id} onSearch={() => setOverlay('palette')} />
      <main ref={main} className="fill" tabIndex={-1}>
        {connection === 'lost' && (
          <Notice tone="bad">
            Patchcourt does not answer.{' '}
            {juror
              ? 'It may be stopped, or your address withdrawn. Ask the organizer.'
              : 'If it was stopped, start it again and open the address it prints.'}
          </Notice>
        )}
        {connection === 'opening' ? (
          <Loading />
        ) : (
          <CrashGuard key={`${folder}#${screen?.id}`}>
            <Content />
          </CrashGuard>
        )}
      </main>
      <StatusBar onHelp={() => setOverlay('help')} />
      {overlay === 'palette' && <Palette onClose={() => setOverlay(null)} />}
      {overlay === 'help' && <HelpSheet onClose={() => setOverlay(null)} />}
      <Confirmation />
      <Toasts />
    </div>
  );
}
