import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { messageOf, PACKAGE_ROOT } from '../../lib/index.ts';
import startElectron from './start-electron.sh?raw';

function hasDisplay({ env, platform }: NodeJS.Process): boolean {
  if (platform === 'darwin' || platform === 'win32') return env.SSH_CONNECTION === undefined;
  return Boolean(env.DISPLAY) || Boolean(env.WAYLAND_DISPLAY);
}

function findElectron(): string | null {
  try {
    // Under Node the package exports the path of its runtime, which it downloads on first use.
    const path: unknown = createRequire(import.meta.url)('electron');
    return typeof path === 'string' && existsSync(path) ? path : null;
  } catch {
    return null;
  }
}

/** Shows the desktop app and resolves to null when it is closed, or to the reason why there can be no window. */
export async function openWindow({ folder, run = false }: { folder?: string; run?: boolean }): Promise<string | null> {
  if (!hasDisplay(process)) return 'There is no display.';
  const electron = findElectron();
  if (electron === null) return 'The Electron runtime is not installed.';
  // The terminals of some editors set ELECTRON_RUN_AS_NODE.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, PATCHCOURT_ELECTRON: electron };
  const argv = [
    PACKAGE_ROOT,
    ...(folder === undefined ? [] : [resolve(folder)]),
    ...(run ? ['--run'] : []),
    // Chromium refuses to start its sandbox as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const options = { env, stdio: 'inherit' } as const;
  const child =
    process.platform === 'linux'
      ? spawn('/bin/sh', ['-c', startElectron, 'sh', ...argv], options)
      : spawn(electron, argv, options);
  let stopped = false;
  const stop = (): void => {
    stopped = true;
    child.kill();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, string | null];
    return code === 0 || stopped ? null : `Electron ended with ${signal ?? `status ${code}`}.`;
  } catch (error) {
    return `Electron could not start (${messageOf(error)}).`;
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
  }
}
