import { debounce } from 'es-toolkit/function';
import { watch, type FSWatcher } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { flatMapInTurns, forEachInTurns } from '../../lib/index.ts';
import { SHARED_FOLDERS } from '../../model/index.ts';

const IGNORED = /(^|[\\/])(\.patchcourt|\.git|\.DS_Store)([\\/]|$)/;
const QUIET_MILLISECONDS = 300;

// Linux needs a watch for each folder, from an allowance that all the user's programs share. Source trees could use it
// up, so only this many of the shallowest folders are watched. A run reads the whole folder again in any case.
const MOST_WATCHES = 4000;

function isIgnored(root: string, folder: string, name: string): boolean {
  const [top] = relative(root, join(folder, name)).split(sep);
  return IGNORED.test(name) || SHARED_FOLDERS.some((shared) => shared === top);
}

async function shallowestFolders(root: string): Promise<string[]> {
  const folders = [root];
  for (const folder of folders) {
    if (folders.length >= MOST_WATCHES) break;
    for (const child of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (child.isDirectory() && !isIgnored(root, folder, child.name)) folders.push(join(folder, child.name));
    }
  }
  return folders.slice(0, MOST_WATCHES);
}

/**
 * Calls `onChange` once a burst of changes is over. Resolves to the function that stops watching.
 * Not chokidar, which stats and remembers every file: on 36,000 files it took ten times the CPU and twenty times the memory.
 */
export async function watchFolder(root: string, onChange: () => void): Promise<() => void> {
  const recursive = process.platform !== 'linux';
  let watchers: FSWatcher[] = [];
  let stopped = false;

  const onQuiet = debounce(() => void renew().then(() => stopped || onChange()), QUIET_MILLISECONDS);
  const tryWatch = (folder: string): FSWatcher[] => {
    const notice = (_event: string, name: string | null): void => {
      if (!isIgnored(root, folder, name ?? '')) onQuiet();
    };
    try {
      return [watch(folder, { recursive, persistent: false }, notice).on('error', () => notice('error', null))];
    } catch {
      // It has gone since it was listed, or the allowance is spent.
      return [];
    }
  };
  const renew = async (): Promise<void> => {
    const folders = recursive ? [root] : await shallowestFolders(root);
    // Opening or closing thousands of watches at a stretch would stall the window.
    const opened = await flatMapInTurns(folders, tryWatch);
    const unneeded = stopped ? opened : watchers;
    if (!stopped) watchers = opened;
    await forEachInTurns(unneeded, (watcher) => watcher.close());
  };

  await renew();
  return () => {
    stopped = true;
    onQuiet.cancel();
    for (const watcher of watchers) watcher.close();
  };
}
