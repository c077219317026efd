import { previewChange, type Competition, type RunRequest } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import type { RunSummary } from '../../model/index.ts';
import {
  planRejudge,
  rerunResults,
  showPreview,
  showTeams,
  stagedResults,
  type RerunRequest,
  type RunVerdict,
  type TeamView,
} from '../../workflows/triage/index.ts';
import { judgeWithProgress, reportRun } from '../jobs/judge-with-progress.ts';
import {
  parsePositiveWhole,
  selectionOf,
  withEngineOptions,
  withSelectionOptions,
  type EngineFlags,
  type SelectionFlags,
} from '../options.ts';
import { answerNo, print, printJson, printTable, warn } from '../print/output.ts';
import { printPreview } from '../print/print-preview.ts';
import { interruptible } from '../with-competition.ts';
import { carryOut, decisionCommand, withReview, type DecisionFlags, type ViewFlags } from './carry-out.ts';
import { Option, type Command } from 'commander';

interface RejudgeFlags extends DecisionFlags, EngineFlags, SelectionFlags {
  all?: boolean;
  times?: number;
  apply?: boolean;
  discard?: boolean;
}

const describeRun = ({ outcome, labels }: RunVerdict): string => labels.join('+') || outcome;

/** The usual progress names each team, so a blind run has none. */
async function runForReviewer(
  competition: Competition,
  request: RunRequest,
  teamView: TeamView,
  { blind }: ViewFlags,
): Promise<RunSummary> {
  if (!blind) return judgeWithProgress(competition, request);
  const summary = await interruptible((signal) => {
    signal.addEventListener('abort', () => competition.runs.cancel());
    return competition.runs.start(request);
  });
  return {
    ...summary,
    drift: [],
    faults: summary.faults.map((fault) => ({ ...fault, message: teamView.text(fault.message) })),
  };
}

async function showStaged(competition: Competition, teamView: TeamView, { json }: ViewFlags): Promise<void> {
  const staged = showTeams(await stagedResults(competition), teamView);
  const effect =
    staged.length === 0
      ? null
      : showPreview(await previewChange(competition, await planRejudge(competition, 'apply')), teamView);
  if (json) return printJson({ staged, effect });
  if (effect === null) return print('No rerun is staged. Choose results with --track, --team, --case or --all.');
  printTable(
    ['Team', 'Case', 'Old', 'Reruns', ''],
    staged.map((row) => [
      row.team,
      row.case,
      describeRun(row.old),
      row.runs.map(describeRun).join(', '),
      row.changed ? 'changed' : '',
    ]),
  );
  print('\nIf the last rerun of each were applied:');
  printPreview(effect);
  print('\nSettle it with `triage rejudge DIR --apply` or `--discard`, and --reason.');
}

export async function rerunAndShow(
  competition: Competition,
  request: RerunRequest,
  teamView: TeamView,
  flags: DecisionFlags,
): Promise<void> {
  if (flags.dryRun) throw new InputError('A rerun has no effect to show until it has run.', 'Leave out --preview.');
  const { staged, runs } = await rerunResults(competition, request, (each) =>
    runForReviewer(competition, each, teamView, flags),
  );
  if (!staged) return reportRun(runs[0], flags);
  const faults = new Set(
    runs.flatMap((summary) => summary.faults.map((fault) => `Organizer fault on ${fault.case}: ${fault.message}`)),
  );
  for (const fault of faults) warn(fault);
  if (faults.size > 0 || runs.some(({ cancelled }) => cancelled > 0)) answerNo();
  await showStaged(competition, teamView, flags);
}

export function addRejudge(triage: Command): void {
  const reruns = ['track', 'team', 'case', 'all', 'times'];
  withEngineOptions(
    withSelectionOptions(decisionCommand(triage, 'rejudge', 'stage reruns, compare them, then apply or discard them')),
  )
    .option('--all', 'rerun every result')
    .option('--times <n>', 'reruns of each result (default: 1)', parsePositiveWhole)
    .addOption(new Option('--apply', 'let the staged reruns count').conflicts([...reruns, 'discard']))
    .addOption(new Option('--discard', 'keep the old verdicts').conflicts(reruns))
    .action((folder: string, flags: RejudgeFlags) =>
      withReview(folder, flags, async (competition, teamView) => {
        const { apply, discard, times = 1, runner, jobs } = flags;
        if (apply || discard)
          return carryOut(competition, await planRejudge(competition, apply ? 'apply' : 'discard'), teamView, flags);
        if (!(flags.all ?? flags.track ?? flags.team ?? flags.case ?? flags.times))
          return showStaged(competition, teamView, flags);
        const request = { ...selectionOf(flags), teams: flags.team?.map(teamView.resolve), runner, jobs };
        await rerunAndShow(competition, { ...request, times }, teamView, flags);
      }),
    );
}
