import { Option, type Command } from 'commander';
import { chooseLog, findLogs, type LogRequest } from '../../workflows/evidence/index.ts';
import { printLog } from '../evidence/print-log.ts';
import { parsePositiveWhole } from '../options.ts';
import { printTable, warn } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

interface LogFlags extends LogRequest {
  stage?: string;
  list?: boolean;
  raw?: boolean;
}

export function register(program: Command): void {
  program
    .command('log')
    .description("print a stored log: that of the failed stage, or else the build's")
    .argument('<dir>', 'the competition folder')
    .requiredOption('--case <id>', 'the case')
    .option('--team <id>', "the team (default: the logs of the case's calibration)")
    .option('--stage <name>', 'a stage, or another name that --list shows')
    .option('--patch <name>', 'which of the patches (default: the first that failed)')
    .option('--attempt <n>', 'an earlier attempt (default: the one that counts)', parsePositiveWhole)
    .addOption(new Option('--list', 'name the stored logs').conflicts('stage'))
    .option('--raw', 'print the bytes as they are stored, with colours and control characters')
    .action((folder: string, flags: LogFlags) =>
      withCompetition(folder, async (competition) => {
        const found = await findLogs(competition, flags);
        if (!flags.list) {
          await printLog(competition.blobs, chooseLog(found, flags.stage).parts(), flags.raw === true);
          for (const finding of found.findings ?? []) warn(`The audit flagged ${finding}`);
          return;
        }
        printTable(
          ['stage', 'log of', ''],
          found.logs.map((log) => [
            log.name,
            log.about,
            [log.failed && 'failed', log === found.usual && 'default'].filter(Boolean).join(', '),
          ]),
        );
      }),
    );
}
