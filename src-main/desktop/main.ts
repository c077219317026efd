import { app, dialog, Menu, nativeTheme, shell, type BrowserWindow } from 'electron';
import { basename, dirname, join } from 'node:path';
import { ConsoleSession, createApp, judgeUnattended, type Desktop } from '../api/index.ts';
import { messageOf, settingsFolder, VERSION } from '../lib/index.ts';
import { parseArguments } from './arguments.ts';
import { menuTemplate } from './menu.ts';
import { mayStopRun, signalRuns } from './run-signals.ts';
import { confinePages, mountApp, PAGE_URL, registerScheme } from './security.ts';
import { createWindow } from './window.ts';

let window: BrowserWindow;
let lastChoiceParent: string | null = null;

const desktop: Desktop = {
  async chooseFolder(title) {
    const { filePaths } = await dialog.showOpenDialog(window, {
      title,
      // Since Electron 43 the dialog would otherwise open in Downloads every time.
      defaultPath: lastChoiceParent ?? session.competition?.folder ?? app.getPath('home'),
      properties: ['openDirectory', 'createDirectory'],
    });
    const [folder = null] = filePaths;
    if (folder !== null) lastChoiceParent = dirname(folder);
    return folder;
  },
  showInFileManager: (path) => shell.showItemInFolder(path),
  setChrome({ theme, menu }) {
    nativeTheme.themeSource = theme;
    const choose = (id: string): void => session.emit({ kind: 'command', id });
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(menu, choose, process.platform)));
  },
};
const session: ConsoleSession = new ConsoleSession(desktop);

function competitionFolder(path: string): string {
  return /^competition\.ya?ml$/.test(basename(path)) ? dirname(path) : path;
}

async function openAtStart(folder: string, run: boolean): Promise<void> {
  try {
    await session.open(folder);
    if (run) judgeUnattended(session);
  } catch (error) {
    session.report(error);
  }
}

async function openDropped(path: string): Promise<void> {
  await started;
  if (await mayStopRun(window, session, 'open')) await session.open(competitionFolder(path));
}

function askBeforeClosing(): void {
  let closing = false;
  window.on('close', (event) => {
    event.preventDefault();
    if (closing) return;
    closing = true;
    void mayStopRun(window, session, 'quit').then(async (agreed) => {
      closing = agreed;
      if (!agreed) return;
      window.hide();
      await session.dispose().catch(console.error);
      window.destroy();
    });
  });
}

/** Whoever sends a signal is not at the window to answer a question. */
function quitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => void session.dispose().finally(() => app.exit(0)));
  }
}

async function start(): Promise<void> {
  await app.whenReady();
  const { folder, run } = parseArguments(process.argv, !process.defaultApp);
  // The page's first requests wait for this, so the window is up while a large folder is read.
  const opened = folder === undefined ? Promise.resolve() : openAtStart(competitionFolder(folder), run);
  const api = createApp(session);
  mountApp(async (request) => {
    if (request.url.startsWith(`${PAGE_URL}api/`)) await opened;
    return api.fetch(request);
  });
  desktop.setChrome({ theme: 'system', menu: [] });
  window = createWindow();
  signalRuns(window, session);
  askBeforeClosing();
  quitOnSignals();
  void window.loadURL(PAGE_URL);
}

app.setPath('userData', join(settingsFolder(), 'chromium'));
app.setAboutPanelOptions({ applicationName: 'Patchcourt', applicationVersion: VERSION });
app.setAppUserModelId('org.patchcourt.console');
registerScheme();

const onDropped = (path: string): void => void openDropped(path).catch((error: unknown) => session.report(error));
confinePages(onDropped);
app.on('open-file', (_event, path) => onDropped(path));
app.on('window-all-closed', () => app.quit());

const started = start().catch((error: unknown) => {
  dialog.showErrorBox('Patchcourt could not start', messageOf(error));
  app.exit(2);
});
