import { Option, type Command } from 'commander';
import { plural } from '../../lib/index.ts';
import { SUITES, type SuiteName } from '../../model/index.ts';
import { generateTests, type GeneratedTests } from '../../workflows/cases/index.ts';
import { withJob } from '../jobs/with-job.ts';
import { jsonOption, withEngineOptions, type EngineFlags, type JsonFlag } from '../options.ts';
import { answerNo, print, printJson } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

interface GenerateFlags extends EngineFlags, JsonFlag {
  case: string;
  suite: SuiteName;
}

function printTests({ added, refused, unsealed, frozen }: GeneratedTests): void {
  for (const { suite, name } of added) print(`Added ${suite}/${name}.`);
  for (const { input, message } of refused) print(`Left out ${input}: ${message}`);
  print(`${plural(added.length, 'test')} added, ${refused.length} left out.`);
  if (frozen && added.length > 0) print('The cases are frozen. The new tests count only after `patchcourt amend`.');
  if (unsealed) print("The case's checksums no longer match. Seal it again with `patchcourt check --seal`.");
}

export function register(program: Command): void {
  withEngineOptions(program.command('tests').description("work on a case's tests").command('generate'))
    .description('turn inputs into tests, with the expected outputs from the reference')
    .argument('<dir>', 'the competition folder')
    .argument('[inputs...]', "files, folders or zips; the case's own .in files that lack an .out are always taken")
    .requiredOption('--case <id>', 'the case')
    .addOption(new Option('--suite <name>', 'where the new tests go').choices(SUITES).default('private'))
    .addOption(jsonOption())
    .action((folder: string, inputs: string[], flags: GenerateFlags) =>
      withCompetition(folder, async (competition) => {
        const tests = await withJob(competition, ({ signal, activities }) =>
          generateTests(competition, { ...flags, inputs, signal, activities }),
        );
        if (flags.json) printJson(tests);
        else printTests(tests);
        if (tests.refused.length > 0) answerNo();
      }),
    );
}
