import { BrowserWindow, nativeTheme, screen } from 'electron';
import { z } from 'zod';
import { assetPath, messageOf, userSettings } from '../lib/index.ts';

const placementSchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }).optional(),
  maximized: z.boolean().default(false),
});
type Placement = z.infer<typeof placementSchema>;

const saved = userSettings('window', placementSchema);

function lastPlacement(): Placement {
  try {
    const { bounds, maximized } = saved.read();
    if (bounds === undefined) return { maximized };
    // The display that it was on may have been unplugged.
    const area = screen.getDisplayMatching(bounds).workArea;
    const [x, y] = [bounds.x + bounds.width / 2 - area.x, bounds.y + bounds.height / 2 - area.y];
    return x >= 0 && x <= area.width && y >= 0 && y <= area.height ? { bounds, maximized } : { maximized };
  } catch {
    return { maximized: false };
  }
}

function rememberPlacement(window: BrowserWindow): void {
  try {
    saved.write({ bounds: window.getNormalBounds(), maximized: window.isMaximized() });
  } catch (error) {
    console.error(`The window's place could not be saved: ${messageOf(error)}`);
  }
}

export function createWindow(): BrowserWindow {
  const { bounds = { width: 1280, height: 800 }, maximized } = lastPlacement();
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 900,
    minHeight: 560,
    title: 'Patchcourt',
    icon: assetPath('renderer/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff',
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      navigateOnDragDrop: true,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => rememberPlacement(window));
  window.on('app-command', (_event, command) => {
    if (command === 'browser-backward') window.webContents.navigationHistory.goBack();
    if (command === 'browser-forward') window.webContents.navigationHistory.goForward();
  });
  return window;
}
