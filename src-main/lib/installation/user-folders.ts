import { homedir } from 'node:os';
import { join } from 'node:path';

type Environment = Record<string, string | undefined>;

/** Where the user's own settings live. `PATCHCOURT_HOME` moves them. */
export function settingsFolder(env: Environment = process.env, platform: string = process.platform): string {
  if (env.PATCHCOURT_HOME) return env.PATCHCOURT_HOME;
  if (platform === 'win32') return join(env.APPDATA ?? join(homedir(), 'AppData', 'Roaming'), 'patchcourt');
  if (platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'patchcourt');
  return join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'patchcourt');
}
