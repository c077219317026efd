import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { CASE_SETS, SUITE_PRESETS } from '../../model/index.ts';
import { caseFormSchema, createCase, type CaseForm } from '../../workflows/cases/index.ts';
import { jsonOption, parseArch, type JsonFlag } from '../options.ts';
import { print, printJson } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

interface AddFlags extends CaseForm, JsonFlag {
  fix?: string;
  publicTests?: string;
  privateTests?: string;
}

export function register(program: Command): void {
  program
    .command('case')
    .description("work on a competition's cases")
    .command('add')
    .description('make a case from a broken source, a fix and tests')
    .argument('<dir>', 'the competition folder')
    .argument('<id>', "the case's id")
    .argument('<source>', 'the broken source: a folder, a zip or one file')
    .requiredOption('--track <id>', 'its track')
    .option('--fix <path>', 'a diff, a repaired copy of the source, or one repaired file')
    .addOption(new Option('--preset <name>', 'the runner of its tests').choices(SUITE_PRESETS))
    .option('--public-tests <path>', 'a folder, a zip or one file, copied to tests/public')
    .option('--private-tests <path>', 'the same for tests/private')
    .option('--title <text>', 'its title')
    .addOption(new Option('--set <name>', 'its set (default: public)').choices(CASE_SETS))
    .option('--packages <names>', "Debian packages for its image, beside the preset's")
    .option('--image <tag>', 'its image, in place of packages')
    .option('--arch <name>', "the target architecture (default: the engine's own)", parseArch)
    .option('--build <command>', 'the build command')
    .option('--artifacts <globs>', 'what the build must produce')
    .option('--run <command>', 'the program under input/output tests')
    .addOption(jsonOption())
    .action((folder: string, id: string, source: string, flags: AddFlags) =>
      withCompetition(folder, async (competition) => {
        const { json, fix, publicTests, privateTests, ...form } = flags;
        const { id: created, notes } = await createCase(competition, {
          id,
          form: caseFormSchema.parse(form),
          source: resolve(source),
          fix: fix === undefined ? null : resolve(fix),
          tests: { public: publicTests, private: privateTests },
        });
        if (json) return printJson({ case: created, notes });
        for (const note of notes) print(note);
        print(`Added cases/${created}. Run \`patchcourt check\` to see it fail as it stands and pass with its fix.`);
      }),
    );
}
