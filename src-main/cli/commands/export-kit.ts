import type { Command } from 'commander';
import { exportKit } from '../../court/export-kit.ts';
import { plural } from '../../platform/text.ts';
import { jsonOption, withEngineOptions, type EngineFlags, type JsonFlag } from '../options.ts';
import { print, printJson, warn } from '../output.ts';
import { withCourt } from '../with-court.ts';

export function register(program: Command): void {
  withEngineOptions(program.command('export-kit'))
    .description('write a public competition folder, on which competitors can `try`')
    .argument('<dir>', 'the competition folder')
    .requiredOption('--out <kit>', 'a new or empty folder')
    .addOption(jsonOption())
    .action((folder: string, flags: EngineFlags & JsonFlag & { out: string }) =>
      withCourt(folder, async (court) => {
        const report = await exportKit(court, flags.out, flags);
        if (flags.json) return printJson(report);
        for (const warning of report.warnings) warn(`warning: ${warning}`);
        const { cases, images } = report;
        print(`Wrote ${report.folder}: ${plural(cases.length, 'case')}, ${plural(images.length, 'pinned image')}.`);
      }),
    );
}
