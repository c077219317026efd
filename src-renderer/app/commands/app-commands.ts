import { useEffect } from 'react';
import type { Chrome } from '../../../src-main/api/index.ts';
import { perform } from '../api/action.ts';
import { call } from '../api/client.ts';
import { navigate } from '../navigation/router.ts';
import { SCREENS } from '../navigation/screens.ts';
import { restoreBackup, saveBackup } from '../session/backup.ts';
import { closeCompetition, createCompetition, openCompetition, openDemo } from '../session/competitions.ts';
import { cancelRun, startRun } from '../session/judging.ts';
import { sessionApi, useSession } from '../session/session.ts';
import { chooseTheme, useTheme } from '../theme/theme.ts';
import { useCommands, useCommandTable, type ConsoleCommand } from './commands.ts';
import { IS_MAC } from './shortcuts.ts';

export type Overlay = 'palette' | 'help' | null;

function fileCommands(isOpen: boolean, isDesktop: boolean): ConsoleCommand[] {
  const native: ConsoleCommand[] = [
    { id: 'file.new', title: 'New competition…', keys: ['Mod+n'], run: () => perform(createCompetition) },
    { id: 'file.open', title: 'Open a competition…', keys: ['Mod+o'], run: () => perform(openCompetition) },
    {
      id: 'file.show',
      title: 'Show the folder',
      enabled: isOpen,
      run: () => perform(() => call(sessionApi.show.$post())),
    },
  ];
  const anywhere: ConsoleCommand[] = [
    { id: 'file.demo', title: 'Open the demo', run: () => perform(openDemo) },
    {
      id: 'file.refresh',
      title: 'Read the folder again',
      enabled: isOpen,
      run: () => perform(() => call(sessionApi.refresh.$post())),
    },
    { id: 'file.backup', title: 'Back up the competition…', enabled: isOpen, run: saveBackup },
    { id: 'file.restore', title: 'Restore a backup…', enabled: isOpen, run: () => perform(restoreBackup) },
    { id: 'file.close', title: 'Close the competition', enabled: isOpen, run: () => perform(closeCompetition) },
  ];
  return [...(isDesktop ? native : []), ...anywhere].map((command) => ({ ...command, menu: 'File' }));
}

function goCommands(isOpen: boolean): ConsoleCommand[] {
  const screens = SCREENS.flatMap(({ id, title, sidebar, standalone = false }): ConsoleCommand[] =>
    sidebar
      ? [
          {
            id: `go.${id}`,
            title: `Go to ${title}`,
            menu: 'Go',
            keys: sidebar.key ? [`g ${sidebar.key}`] : [],
            enabled: isOpen || standalone,
            run: () => navigate(id),
          },
        ]
      : [],
  );
  return [
    ...screens,
    { id: 'go.back', title: 'Back', menu: 'Go', keys: [IS_MAC ? 'Mod+[' : 'Alt+ArrowLeft'], run: () => history.back() },
    {
      id: 'go.forward',
      title: 'Forward',
      menu: 'Go',
      keys: [IS_MAC ? 'Mod+]' : 'Alt+ArrowRight'],
      run: () => history.forward(),
    },
  ];
}

/** The commands that belong to no one screen. */
export function useAppCommands(show: (overlay: Overlay) => void): void {
  const isOpen = useSession((session) => session.competition !== null);
  const isRunning = useSession((session) => session.progress !== null);
  const isDesktop = useSession((session) => session.host === 'desktop');
  useCommands([
    {
      id: 'run.start',
      title: 'Run what is not yet judged',
      menu: 'Run',
      keys: ['Mod+Enter'],
      enabled: isOpen && !isRunning,
      run: () => perform(startRun),
    },
    {
      id: 'run.cancel',
      title: 'Cancel the run',
      menu: 'Run',
      keys: ['Mod+.'],
      enabled: isRunning,
      run: () => perform(cancelRun),
    },
    ...goCommands(isOpen),
    ...fileCommands(isOpen, isDesktop),
    ...SCREENS.flatMap(({ title, commands = [], standalone }) =>
      isOpen || standalone ? commands.map((command) => ({ group: command.menu ?? title, ...command })) : [],
    ),
    { id: 'view.palette', title: 'Command palette', menu: 'View', keys: ['Mod+k'], run: () => show('palette') },
    { id: 'view.light', title: 'Light theme', menu: 'View', run: () => chooseTheme('light') },
    { id: 'view.dark', title: 'Dark theme', menu: 'View', run: () => chooseTheme('dark') },
    { id: 'view.system', title: 'System theme', menu: 'View', run: () => chooseTheme('system') },
    { id: 'help.keys', title: 'Keyboard shortcuts', menu: 'Help', keys: ['?'], run: () => show('help') },
  ]);
}

/** Keeps the native menu and title bar in step with the page. */
export function useNativeChrome(): void {
  const isDesktop = useSession((session) => session.host === 'desktop');
  const theme = useTheme((state) => state.choice);
  const menu = useCommandTable().flatMap(({ id, title, menu, keys = [], enabled = true }) =>
    menu ? { id, title, menu, keys, enabled } : [],
  );
  const chrome = JSON.stringify({ theme, menu } satisfies Chrome);
  useEffect(() => {
    if (isDesktop) void sessionApi.chrome.$put({ json: JSON.parse(chrome) as Chrome });
  }, [isDesktop, chrome]);
}
