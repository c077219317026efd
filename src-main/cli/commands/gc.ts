import type { Command } from 'commander';
import { plural } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';
import { cleanUp } from '../../workflows/upkeep/index.ts';
import { dryRunOption, jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

export function register(program: Command): void {
  program
    .command('gc')
    .description('remove the logs and files of old attempts that do not count')
    .argument('<dir>', 'the competition folder')
    .addOption(dryRunOption('only say what would go').default(false))
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag & { dryRun: boolean }) =>
      withCompetition(folder, async (competition) => {
        const { removedFiles, removedBytes, keptBytes } = await cleanUp(competition, flags);
        if (flags.json)
          return printJson({ removed_files: removedFiles, removed_bytes: removedBytes, kept_bytes: keptBytes });
        const size = (bytes: number): string => `${(bytes / MIB).toFixed(1)} MiB`;
        print(
          `${flags.dryRun ? 'Would remove' : 'Removed'} ${plural(removedFiles, 'file')} (${size(removedBytes)}); ${size(keptBytes)} stay.`,
        );
      }),
    );
}
