import type { Command } from 'commander';
import { narrowSnapshot } from '../../export/narrow.ts';
import { reportSnapshot } from '../../scoring/report.ts';
import { chosenSet } from '../../scoring/scoresheet.ts';
import { warnOfDrift } from '../judge-with-progress.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { printJson } from '../output.ts';
import { printRanking } from '../print-ranking.ts';
import { withRankingOptions, type RankingFlags } from '../ranking-options.ts';
import { withCourt } from '../with-court.ts';

export function register(program: Command): void {
  withRankingOptions(program.command('rank'))
    .description('rank the teams under the rules as they now stand')
    .argument('<dir>', 'the competition folder')
    .addOption(jsonOption())
    .action((folder: string, flags: RankingFlags & JsonFlag) =>
      withCourt(folder, async (court) => {
        const snapshot = await court.snapshot();
        const set = chosenSet(snapshot, flags);
        const report = reportSnapshot(narrowSnapshot(snapshot, set, flags.track), { set });
        warnOfDrift((await court.reading()).frozen?.drift ?? []);
        if (flags.json) printJson(report);
        else printRanking(report);
      }),
    );
}
