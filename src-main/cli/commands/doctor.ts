import { Option, type Command } from 'commander';
import { diagnose } from '../../sandbox/index.ts';
import { jsonOption, type EngineFlags, type JsonFlag } from '../options.ts';
import { answerNo, print, printJson } from '../print/output.ts';

export function register(program: Command): void {
  program
    .command('doctor')
    .description('try the engine, its limits and its emulators in a sandbox, and say how to mend what is wrong')
    .argument('[dir]', 'a competition folder, to check its disk')
    .addOption(
      new Option('--runner <kind>', 'which to check; a cluster is tried with pods').choices(['docker', 'kubernetes']),
    )
    .addOption(jsonOption())
    .action(async (folder: string | undefined, flags: JsonFlag & Pick<EngineFlags, 'runner'>) => {
      const diagnoses = await diagnose({ folder, runner: flags.runner });
      if (diagnoses.some(({ status }) => status === 'problem')) answerNo();
      if (flags.json) return printJson(diagnoses);
      for (const { status, title, detail, cure } of diagnoses) {
        print(`${status.padEnd(8)}${title}: ${detail}`);
        if (cure !== null) print(`${''.padEnd(8)}${cure}`);
      }
    });
}
