import type { Command } from 'commander';
import { resolve } from 'node:path';
import { readRules } from '../../folder/index.ts';
import { openWindow } from '../console/open-window.ts';
import { serveConsole } from '../console/serve-console.ts';
import { warn } from '../print/output.ts';

export function register(program: Command): void {
  program
    .command('open')
    .description('open the console in a window, or serve it where there can be none')
    .argument('[dir]', 'the competition folder')
    .option('--run', 'start judging at once')
    .action(async (folder: string | undefined, { run }: { run?: boolean }) => {
      if (folder !== undefined) readRules(resolve(folder));
      const noWindow = await openWindow({ folder, run });
      if (noWindow === null) return;
      warn(`${noWindow} Serving the console instead.`);
      await serveConsole({ folder, run });
    });
}
