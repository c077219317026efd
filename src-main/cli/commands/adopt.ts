import type { Command } from 'commander';
import { adoptReference, type AdoptionRequest } from '../../workflows/cases/index.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

export function register(program: Command): void {
  program
    .command('adopt')
    .description("make a team's successful patch the reference of its case")
    .argument('<dir>', 'the competition folder')
    .requiredOption('--team <id>', 'the team')
    .requiredOption('--case <id>', 'the case')
    .option('--patch <name>', 'the patch (default: the first that passed everything)')
    .option('--replace', 'overwrite the reference that the case has')
    .addOption(jsonOption())
    .action((folder: string, flags: AdoptionRequest & JsonFlag) =>
      withCompetition(folder, async (competition) => {
        const adoption = await adoptReference(competition, flags);
        if (flags.json) return printJson(adoption);
        print(`${adoption.team}'s ${adoption.patch} is now the reference of ${adoption.case}.`);
        print(
          adoption.frozen
            ? 'The cases are frozen, so it counts only after `patchcourt amend`.'
            : 'The next run compares the other repairs with it.',
        );
      }),
    );
}
