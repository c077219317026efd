import type { Command } from 'commander';
import { feedbackText } from '../../phases/feedback-text.ts';
import { makeFeedback } from '../../phases/feedback.ts';
import { writeAtomically } from '../../platform/write-atomically.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson, warn } from '../output.ts';
import { withCourt } from '../with-court.ts';

export function register(program: Command): void {
  program
    .command('feedback')
    .description('write what a team may be told about its own results')
    .argument('<dir>', 'the competition folder')
    .requiredOption('--team <id>', 'the team')
    .option('--out <file>', 'where to write it (default: the standard output)')
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag & { team: string; out?: string }) =>
      withCourt(folder, async (court) => {
        const feedback = await makeFeedback(court, flags.team);
        if (flags.out !== undefined) {
          writeAtomically(flags.out, flags.json ? `${JSON.stringify(feedback, null, 2)}\n` : feedbackText(feedback));
          warn(`Wrote ${flags.out}`);
        }
        if (flags.json) printJson(feedback);
        else if (flags.out === undefined) print(feedbackText(feedback));
      }),
    );
}
