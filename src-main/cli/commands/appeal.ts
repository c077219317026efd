import { Argument, Option, type Command } from 'commander';
import { checkSelection, reviewerName } from '../../competition/index.ts';
import { InputError, plural } from '../../lib/index.ts';
import { APPEAL_SUBJECTS, appealsOf, type Appeal } from '../../model/index.ts';
import {
  addAppeal,
  appealText,
  findAppeal,
  listTeamAppeals,
  planAnswer,
  planRelease,
  type AppealRequest,
  type AppealRuling,
} from '../../workflows/appeals/index.ts';
import type { TeamView } from '../../workflows/triage/index.ts';
import {
  byOption,
  jsonOption,
  withSelectionOptions,
  type ByFlag,
  type JsonFlag,
  type SelectionFlags,
} from '../options.ts';
import { print, printJson, printTable } from '../print/output.ts';
import {
  carryOut,
  decisionCommand,
  viewCommand,
  withReview,
  type DecisionFlags,
  type ViewFlags,
} from '../triage/carry-out.ts';

interface AppealJson extends Omit<Appeal, 'key' | 'answer'> {
  answer: { entry: string; who: string; when: string; reason: string; remedies: object[] } | null;
}

function appealJson({ key, team, reason, answer, ...appeal }: Appeal, teamView: TeamView): AppealJson {
  return {
    ...appeal,
    team: teamView.team(team),
    reason: teamView.text(reason),
    answer: answer && {
      entry: answer.id,
      who: answer.who,
      when: answer.when,
      reason: teamView.text(answer.why),
      remedies: answer.decision.remedies,
    },
  };
}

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

function addList(appeal: Command): void {
  withSelectionOptions(viewCommand(appeal, 'list', 'every appeal with its answer, oldest first'), ['team'])
    .option('--letters', 'print them as the one team of --team may read them')
    .action((folder: string, flags: ViewFlags & SelectionFlags & { letters?: boolean }) =>
      withReview(folder, flags, async (competition, teamView) => {
        const teams = flags.team?.map(teamView.resolve);
        checkSelection(await competition.roster(), { teams });
        if (flags.letters) {
          const [team, another] = teams ?? [];
          if (team === undefined || another !== undefined || flags.blind)
            throw new InputError('Letters are for one team, by its name.', 'Give --team once, without --blind.');
          const letters = listTeamAppeals(await competition.snapshot(), team);
          return flags.json ? printJson(letters) : print(letters.map(appealText).join('\n'));
        }
        const rows = appealsOf(competition.store.journal.all())
          .filter(({ team }) => teams?.includes(team) ?? true)
          .map((each) => appealJson(each, teamView));
        if (flags.json) return printJson(rows);
        if (rows.length > 0)
          printTable(
            ['Id', 'State', 'Team', 'Case', 'About', 'Reason', 'Answer'],
            rows.map(({ id, state, team, case: caseId, about, reason, answer }) => {
              return [id, state, team, caseId ?? '-', about, reason, answer ? `${answer.who}: ${answer.reason}` : '-'];
            }),
          );
        print(`${plural(rows.filter(({ state }) => state === 'open').length, 'appeal')} to answer.`);
      }),
    );
}

export function register(program: Command): void {
  const appeal = program.command('appeal').description("enter, list and answer the teams' appeals");
  addAdd(appeal);
  addList(appeal);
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
