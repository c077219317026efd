import type { Command } from 'commander';
import { restore } from '../../store/index.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson } from '../print/output.ts';

export function register(program: Command): void {
  program
    .command('restore')
    .description('check a backup and put it in a folder, keeping aside what that folder held')
    .argument('<file>', 'an archive that `backup` wrote')
    .argument('<dir>', 'a new or empty folder, or the competition to take back')
    .addOption(jsonOption())
    .action(async (file: string, folder: string, { json }: JsonFlag) => {
      const { createdAt, keptIn } = await restore(file, folder);
      if (json) return printJson({ folder, created_at: createdAt, kept_in: keptIn });
      print(`Restored the backup of ${createdAt} into ${folder}.`);
      if (keptIn !== null) print(`What the folder held is kept in ${keptIn}.`);
    });
}
