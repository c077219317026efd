import type { Command } from 'commander';
import { initCompetition } from '../../folder/index.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson } from '../print/output.ts';

export function register(program: Command): void {
  program
    .command('init')
    .description('start a new competition')
    .argument('<dir>', 'its folder, made if need be')
    .option('--name <name>', "the competition's name (default: the folder's)")
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag & { name?: string }) => {
      initCompetition(folder, flags.name);
      if (flags.json) printJson({ folder });
      else
        print(
          `Started a competition in ${folder}. Add cases and entries there, or in the console with \`patchcourt open\`.`,
        );
    });
}
