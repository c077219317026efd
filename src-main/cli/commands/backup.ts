import type { Command } from 'commander';
import { describeSize } from '../../folder/index.ts';
import { plural } from '../../lib/index.ts';
import { backUp } from '../../store/index.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson, warn } from '../print/output.ts';

export function register(program: Command): void {
  program
    .command('backup')
    .description('write the competition with all its results and decisions into one archive, even during a run')
    .argument('<dir>', 'the competition folder')
    .requiredOption('--out <file>', 'the archive to write, a .tar.gz')
    .addOption(jsonOption())
    .action(async (folder: string, { out, json }: JsonFlag & { out: string }) => {
      const report = await backUp(folder, out);
      for (const warning of report.warnings) warn(warning);
      if (json) printJson({ file: out, ...report });
      else print(`Backed up ${plural(report.files, 'file')} (${describeSize(report.bytes)}) into ${out}.`);
    });
}
