import { Option, type Command } from 'commander';
import { CASE_SETS, type CaseSet } from '../model/index.ts';

export interface RankingFlags {
  track?: string;
  set?: CaseSet;
}

export function withRankingOptions(command: Command): Command {
  return command
    .option('--track <id>', 'only this track')
    .addOption(
      new Option('--set <set>', 'which cases (default: hidden once frozen, if there are any; else public)').choices(
        CASE_SETS,
      ),
    );
}
