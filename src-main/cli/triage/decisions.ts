import { InputError } from '../../lib/index.ts';
import {
  findItems,
  planDisqualification,
  planRuling,
  planUndoOfItems,
  planVoid,
} from '../../workflows/triage/index.ts';
import { withEngineOptions, type EngineFlags } from '../options.ts';
import { carryOut, decisionCommand, withReview, type DecisionFlags } from './carry-out.ts';
import { rerunAndShow } from './rejudge.ts';
import type { Command } from 'commander';

const ACTIONS = {
  clear: 'the finding is no bypass; this overrules a rejection',
  uphold: 'the finding is a bypass, and the patch earns no credit',
  accept: 'the case counts despite this weakness',
  defer: 'leave it for later; it stays undecided',
  rerun: 'try a fault again, or stage a rerun of a finding',
};
type Action = keyof typeof ACTIONS;

const isAction = (word: string): word is Action => Object.hasOwn(ACTIONS, word);

function readWords(
  words: readonly string[],
  flags: Partial<Record<Action, boolean>>,
): { action: Action; ids: string[] } {
  const flagged = Object.keys(ACTIONS)
    .filter(isAction)
    .filter((name) => flags[name]);
  const [action, another] = new Set([...words.filter(isAction), ...flagged]);
  const ids = words.filter((word) => !isAction(word));
  if (action === undefined || another !== undefined)
    throw new InputError('Exactly one ruling is needed.', 'Put clear, uphold, accept, defer or rerun after the ids.');
  if (ids.length === 0) throw new InputError('No item is named.', 'Give ids from `triage list`.');
  return { action, ids };
}

function addDecide(triage: Command): void {
  const decide = withEngineOptions(decisionCommand(triage, 'decide', 'rule on items of the inbox'))
    .argument('<id...>', 'items, and then clear, uphold, accept, defer or rerun')
    .usage('<dir> <id...> clear|uphold|accept|defer|rerun --reason <text> [options]');
  for (const [name, description] of Object.entries(ACTIONS)) decide.option(`--${name}`, description);
  decide.action(
    (folder: string, words: string[], flags: DecisionFlags & EngineFlags & Partial<Record<Action, boolean>>) => {
      const { action, ids } = readWords(words, flags);
      return withReview(folder, flags, async (competition, teamView) => {
        if (action !== 'rerun')
          return carryOut(competition, await planRuling(competition, ids, action), teamView, flags);
        const items = await findItems(competition, ids);
        await rerunAndShow(competition, { items, times: 1, runner: flags.runner, jobs: flags.jobs }, teamView, flags);
      });
    },
  );
}

export function addDecisions(triage: Command): void {
  addDecide(triage);
  decisionCommand(triage, 'void', 'void a case for all teams')
    .argument('<case>')
    .action((folder: string, caseId: string, flags: DecisionFlags) =>
      withReview(folder, flags, async (competition, teamView) =>
        carryOut(competition, await planVoid(competition, caseId), teamView, flags),
      ),
    );
  decisionCommand(triage, 'disqualify', "take a team's entry out of every ranking")
    .argument('<team>')
    .action((folder: string, team: string, flags: DecisionFlags) =>
      withReview(folder, flags, async (competition, teamView) =>
        carryOut(competition, await planDisqualification(competition, teamView.resolve(team)), teamView, flags),
      ),
    );
  decisionCommand(triage, 'undo', 'undo decisions; the journal keeps them')
    .argument('<id...>', 'entries of the journal, or decided items')
    .action((folder: string, ids: string[], flags: DecisionFlags) =>
      withReview(folder, flags, async (competition, teamView) => {
        await carryOut(competition, await planUndoOfItems(competition, ids), teamView, flags);
      }),
    );
}
