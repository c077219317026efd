import type { Command } from 'commander';
import { MIB } from '../../model/settings/limits.ts';
import { cleanUp } from '../../phases/clean-up.ts';
import { plural } from '../../platform/text.ts';
import { dryRunOption, jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson } from '../output.ts';
import { withCourt } from '../with-court.ts';

export function register(program: Command): void {
  program
    .command('gc')
    .description('remove the logs and files of old attempts that do not count')
    .argument('<dir>', 'the competition folder')
    .addOption(dryRunOption('only say what would go').default(false))
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag & { dryRun: boolean }) =>
      withCourt(folder, async (court) => {
        const { removedFiles, removedBytes, keptBytes } = await cleanUp(court, flags);
        if (flags.json)
          return printJson({ removed_files: removedFiles, removed_bytes: removedBytes, kept_bytes: keptBytes });
        const size = (bytes: number): string => `${(bytes / MIB).toFixed(1)} MiB`;
        print(
          `${flags.dryRun ? 'Would remove' : 'Removed'} ${plural(removedFiles, 'file')} (${size(removedBytes)}); ${size(keptBytes)} stay.`,
        );
      }),
    );
}
