import type { Command } from 'commander';
import { reviewerName } from '../../competition/index.ts';
import { describeDrift } from '../../model/index.ts';
import { editionOf } from '../../scoring/index.ts';
import { amend } from '../../workflows/final/index.ts';
import { nameWeaknesses } from '../../workflows/triage/index.ts';
import { judgeWithProgress, reportRun } from '../jobs/judge-with-progress.ts';
import { withJob } from '../jobs/with-job.ts';
import {
  byOption,
  jsonOption,
  withEngineOptions,
  withSelectionOptions,
  type ByFlag,
  type EngineFlags,
  type JsonFlag,
  type SelectionFlags,
} from '../options.ts';
import { warn } from '../print/output.ts';
import { printWeaknesses } from '../print/print-weaknesses.ts';
import { withCompetition } from '../with-competition.ts';

type Flags = EngineFlags & SelectionFlags & JsonFlag & ByFlag & { reason: string; rules?: boolean };

export function register(program: Command): void {
  withEngineOptions(withSelectionOptions(program.command('amend'), ['case']))
    .description(
      'after a freeze, take in corrected cases, images and later checks, and judge every affected team again',
    )
    .argument('<dir>', 'the competition folder')
    .requiredOption('--reason <text>', 'why; it is published with the ranking')
    .option('--rules', 'take competition.yaml as it is now, too')
    .addOption(byOption())
    .addOption(jsonOption())
    .action((folder: string, flags: Flags) =>
      withCompetition(folder, async (competition) => {
        const request = { ...flags, cases: flags.case, who: reviewerName(flags.by) };
        const { changes, runner } = await withJob(competition, (job) => amend(competition, { ...request, ...job }));
        const edition = editionOf(await competition.snapshot());
        warn([`The ranking's edition is now ${edition}.`, ...changes.map(describeDrift)].join(' '));
        const { jobs, allowUnenforcedNetwork } = flags;
        const summary = await judgeWithProgress(competition, { runner, jobs, allowUnenforcedNetwork });
        const weaknesses = await nameWeaknesses(competition);
        reportRun(summary, flags, { edition, changes, weaknesses });
        if (!flags.json) printWeaknesses(weaknesses);
      }),
    );
}
