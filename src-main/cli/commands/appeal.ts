import { Argument, Option, type Command } from 'commander';
import { reviewerName } from '../../competition/index.ts';
import { APPEAL_SUBJECTS } from '../../model/index.ts';
import {
  addAppeal,
  findAppeal,
  planAnswer,
  planRelease,
  type AppealRequest,
  type AppealRuling,
} from '../../workflows/appeals/index.ts';
import { addList, addOutcomes, appealJson } from '../appeals/show.ts';
import {
  byOption,
  jsonOption,
  withSelectionOptions,
  type ByFlag,
  type JsonFlag,
  type SelectionFlags,
} from '../options.ts';
import { print, printJson } from '../print/output.ts';
import { carryOut, decisionCommand, withReview, type DecisionFlags } from '../triage/carry-out.ts';

function addAdd(appeal: Command): void {
  appeal
    .command('add')
    .description("enter a team's appeal; the ranking is provisional until it is answered")
    .argument('<dir>', 'the competition folder')
    .requiredOption('--team <id>', 'the team that appeals')
    .option('--case <id>', 'the case; leave it out to contest a disqualification')
    .requiredOption('--reason <text>', "the team's reason")
    .addOption(new Option('--about <what>', 'what it contests (default: verdict)').choices(APPEAL_SUBJECTS))
    .option('--received <time>', 'when it arrived, with the zone (default: now)')
    .addOption(byOption())
    .addOption(jsonOption())
    .action((folder: string, { by, json, ...request }: AppealRequest & ByFlag & JsonFlag) =>
      withReview(folder, {}, async (competition, teamView) => {
        const { id } = await addAppeal(competition, { ...request, who: reviewerName(by) });
        if (json) printJson(appealJson(findAppeal(competition.store.journal.all(), id), teamView));
        else print(`${id}  The ranking is provisional until this appeal is answered.`);
      }),
    );
}

export function register(program: Command): void {
  const appeal = program.command('appeal').description("enter, list and answer the teams' appeals");
  addAdd(appeal);
  addList(appeal);
  addOutcomes(appeal);
  decisionCommand(appeal, 'decide', 'answer an appeal; the team reads the reason')
    .argument('<id>', 'from `appeal list`')
    .addArgument(
      new Argument('<answer>', 'uphold it once you have rejudged, overruled, voided or amended; or dismiss it').choices(
        ['uphold', 'dismiss'],
      ),
    )
    .action((folder: string, id: string, ruling: AppealRuling, flags: DecisionFlags) =>
      withReview(folder, flags, (competition, teamView) =>
        carryOut(competition, planAnswer(competition, [id], ruling), teamView, flags),
      ),
    );
  withSelectionOptions(decisionCommand(appeal, 'release', 'tell each team its own outcomes on the hidden cases'), [
    'team',
  ]).action((folder: string, flags: DecisionFlags & SelectionFlags) =>
    withReview(folder, flags, async (competition, teamView) =>
      carryOut(competition, await planRelease(competition, flags.team?.map(teamView.resolve)), teamView, flags),
    ),
  );
}
