import { applyChange, previewChange, reviewerName, type Competition } from '../../competition/index.ts';
import { plural } from '../../lib/index.ts';
import type { Decision } from '../../model/index.ts';
import {
  checkBeforeAccepting,
  decisionsOnTests,
  decisionsToClose,
  decisionsToReopen,
  leftUndecided,
  readBoard,
  TEST_ACTIONS,
  testsOf,
  type TestAction,
} from '../../workflows/rebuttal/index.ts';
import { withJob } from '../jobs/with-job.ts';
import {
  byOption,
  dryRunOption,
  jsonOption,
  withEngineOptions,
  withSelectionOptions,
  type ByFlag,
  type EngineFlags,
  type JsonFlag,
  type SelectionFlags,
} from '../options.ts';
import { print, printJson, warn } from '../print/output.ts';
import { printPreview } from '../print/print-preview.ts';
import { withCompetition } from '../with-competition.ts';
import type { Command } from 'commander';

type Flags = ByFlag & JsonFlag & { reason: string; dryRun?: boolean };

const WORDS: Record<TestAction, { description: string; done: string }> = {
  accept: { description: 'make valid tests count against every team', done: 'Accepted' },
  reject: { description: 'keep tests from counting', done: 'Rejected' },
  undo: { description: 'take back the last decision on tests', done: 'Took back the decision on' },
};

async function decide(competition: Competition, decisions: Decision[], flags: Flags, summary: string): Promise<void> {
  const effect = await previewChange(competition, { decisions });
  const signature = { who: reviewerName(flags.by), why: flags.reason };
  const entries = flags.dryRun ? [] : applyChange(competition, { decisions }, signature);
  if (flags.json) return printJson({ entries, effect });
  print(flags.dryRun ? 'Nothing was decided. This would be the effect:' : summary);
  printPreview(effect);
}

function withDecisionOptions(command: Command): Command {
  return command.addOption(dryRunOption('only show what would move')).addOption(byOption()).addOption(jsonOption());
}

export function registerCuration(rebuttal: Command): void {
  for (const action of TEST_ACTIONS) {
    withDecisionOptions(withEngineOptions(rebuttal.command(action)))
      .description(WORDS[action].description)
      .argument('<dir>', 'the competition folder')
      .argument('<ids...>', 'each as TEAM/CASE/NAME')
      .requiredOption('--reason <text>', 'why, for the journal')
      .action((folder: string, ids: string[], flags: Flags & EngineFlags) =>
        withCompetition(folder, async (competition) => {
          if (action === 'accept') {
            await withJob(competition, ({ signal, activities }) =>
              checkBeforeAccepting(competition, ids, { ...flags, signal, activities }),
            );
          }
          const board = await readBoard(competition);
          const decisions = decisionsOnTests(board, action, ids);
          if (action === 'accept' && testsOf(board).some(({ id, cells }) => ids.includes(id) && cells.includes(null))) {
            warn('Some patches have yet to face these tests, so more may move. The next `run` relabels them.');
          }
          await decide(competition, decisions, flags, `${WORDS[action].done} ${plural(decisions.length, 'test')}.`);
        }),
      );
  }

  withDecisionOptions(withSelectionOptions(rebuttal.command('close'), ['track']))
    .description('seal the accepted tests and end the rebuttal')
    .argument('<dir>', 'the competition folder')
    .option('--reason <text>', 'why, for the journal', 'The rebuttal is over.')
    .action((folder: string, flags: Flags & SelectionFlags) =>
      withCompetition(folder, async (competition) => {
        const board = await readBoard(competition);
        const decisions = decisionsToClose(board, flags.track);
        const undecided = leftUndecided(board, decisions);
        if (undecided.length > 0)
          warn(`Left undecided, and so not counted: ${undecided.map(({ id }) => id).join(', ')}.`);
        const closed = decisions.map(
          ({ track, tests }) => `Closed the rebuttal of ${track} with ${plural(tests.length, 'test')} sealed.`,
        );
        await decide(competition, decisions, flags, closed.join('\n') || 'It was already closed.');
      }),
    );

  withDecisionOptions(withSelectionOptions(rebuttal.command('reopen'), ['track']))
    .description('undo the closing of the rebuttal')
    .argument('<dir>', 'the competition folder')
    .requiredOption('--reason <text>', 'why, for the journal')
    .action((folder: string, flags: Flags & SelectionFlags) =>
      withCompetition(folder, async (competition) => {
        const decisions = decisionsToReopen(await readBoard(competition), flags.track);
        await decide(
          competition,
          decisions,
          flags,
          decisions.length === 0 ? 'It was already open.' : 'The rebuttal is open again.',
        );
      }),
    );
}
