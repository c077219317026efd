import type { Command } from 'commander';
import { narrowSnapshot } from '../../export/index.ts';
import { chosenSet, reportSnapshot } from '../../scoring/index.ts';
import { warnOfDrift } from '../jobs/judge-with-progress.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { printJson } from '../print/output.ts';
import { printRanking } from '../print/print-ranking.ts';
import { withRankingOptions, type RankingFlags } from '../ranking-options.ts';
import { withCompetition } from '../with-competition.ts';

export function register(program: Command): void {
  withRankingOptions(program.command('rank'))
    .description('rank the teams under the rules as they now stand')
    .argument('<dir>', 'the competition folder')
    .addOption(jsonOption())
    .action((folder: string, flags: RankingFlags & JsonFlag) =>
      withCompetition(folder, async (competition) => {
        const snapshot = await competition.snapshot();
        const set = chosenSet(snapshot, flags);
        const report = reportSnapshot(narrowSnapshot(snapshot, set, flags.track), { set });
        warnOfDrift((await competition.reading()).frozen?.drift ?? []);
        if (flags.json) printJson(report);
        else printRanking(report);
      }),
    );
}
