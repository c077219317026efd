import type { Command } from 'commander';
import { plural } from '../../lib/index.ts';
import { exportKit } from '../../workflows/kit/index.ts';
import { jsonOption, withEngineOptions, type EngineFlags, type JsonFlag } from '../options.ts';
import { print, printJson, warn } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

export function register(program: Command): void {
  withEngineOptions(program.command('export-kit'))
    .description('write a public competition folder, on which competitors can `try`')
    .argument('<dir>', 'the competition folder')
    .requiredOption('--out <kit>', 'a new or empty folder')
    .addOption(jsonOption())
    .action((folder: string, flags: EngineFlags & JsonFlag & { out: string }) =>
      withCompetition(folder, async (competition) => {
        const report = await exportKit(competition, flags.out, flags);
        if (flags.json) return printJson(report);
        for (const warning of report.warnings) warn(`warning: ${warning}`);
        const { cases, images } = report;
        print(`Wrote ${report.folder}: ${plural(cases.length, 'case')}, ${plural(images.length, 'pinned image')}.`);
      }),
    );
}
