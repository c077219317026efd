import type { Command } from 'commander';
import { writeAtomically } from '../../lib/index.ts';
import { feedbackPage, feedbackText, makeFeedback } from '../../workflows/entries/index.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson, warn } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

export function register(program: Command): void {
  program
    .command('feedback')
    .description('write what a team may be told about its own results')
    .argument('<dir>', 'the competition folder')
    .requiredOption('--team <id>', 'the team')
    .option('--out <file>', 'where to write it (default: the standard output)')
    .option('--html', 'write a page with diffs and first errors (default if --out ends in .html)')
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag & { team: string; out?: string; html?: boolean }) =>
      withCompetition(folder, async (competition) => {
        const feedback = await makeFeedback(competition, flags.team);
        const write = flags.html || /\.html?$/i.test(flags.out ?? '') ? feedbackPage : feedbackText;
        if (flags.out !== undefined) {
          writeAtomically(flags.out, flags.json ? `${JSON.stringify(feedback, null, 2)}\n` : write(feedback));
          warn(`Wrote ${flags.out}`);
        }
        if (flags.json) printJson(feedback);
        else if (flags.out === undefined) print(write(feedback));
      }),
    );
}
