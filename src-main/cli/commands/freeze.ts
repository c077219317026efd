import type { Command } from 'commander';
import { reviewerName } from '../../competition/index.ts';
import { plural } from '../../lib/index.ts';
import { earlyFreezeWarning, freeze } from '../../workflows/final/index.ts';
import { nameWeaknesses } from '../../workflows/triage/index.ts';
import { withJob } from '../jobs/with-job.ts';
import { byOption, jsonOption, withEngineOptions, type ByFlag, type EngineFlags, type JsonFlag } from '../options.ts';
import { print, printJson, warn } from '../print/output.ts';
import { printWeaknesses } from '../print/print-weaknesses.ts';
import { withCompetition } from '../with-competition.ts';

export function register(program: Command): void {
  withEngineOptions(program.command('freeze'))
    .description('pin the entries, cases, calibrations, images, rules and evaluator for the final')
    .argument('<dir>', 'the competition folder')
    .addOption(byOption())
    .addOption(jsonOption())
    .action((folder: string, flags: EngineFlags & JsonFlag & ByFlag) =>
      withCompetition(folder, async (competition) => {
        const { current, frozen } = await competition.reading();
        const early = frozen === null ? earlyFreezeWarning(current.rules) : null;
        if (early !== null) warn(`warning: ${early} Undoing the freeze in the journal opens the submissions again.`);
        const { hash, pins } = await withJob(competition, (job) =>
          freeze(competition, { ...flags, ...job, who: reviewerName(flags.by) }),
        );
        for (const { case: id, calibration } of pins.calibrations ?? []) {
          if (calibration.fault !== null)
            warn(`${id} can judge nobody until it is amended. ${calibration.fault.message}`);
        }
        const entries = pins.roster.entries.map((entry) => ({ team: entry.team, version: entry.hash }));
        const cases = pins.roster.cases.map((version) => ({ case: version.id, version: version.hash }));
        const weaknesses = await nameWeaknesses(competition);
        if (flags.json)
          return printJson({ pins: hash, entries, cases, images: pins.images, evaluator: pins.evaluator, weaknesses });
        const counts = [
          plural(entries.length, 'entry', 'entries'),
          plural(cases.length, 'case'),
          plural(pins.images.length, 'image'),
        ];
        print(`Froze ${counts.join(', ')} and the rules as ${hash}.`);
        printWeaknesses(weaknesses);
      }),
    );
}
