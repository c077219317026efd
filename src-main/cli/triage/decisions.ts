import type { Command } from 'commander';
import { InputError } from '../../model/errors.ts';
import { findItems, inboxOf } from '../../triage/inbox.ts';
import { pairsBehind } from '../../triage/rejudge.ts';
import { planDisqualification, planRuling, planVoid } from '../../triage/rulings.ts';
import { planUndo } from '../../triage/undo.ts';
import { reportRun } from '../judge-with-progress.ts';
import { withEngineOptions, type EngineFlags } from '../options.ts';
import { carryOut, decisionCommand, withCourtInSight, type DecisionFlags } from './carry-out.ts';
import { runInSight, stageAndShow } from './rejudge.ts';

const ACTIONS = {
  clear: 'the finding is no bypass; this overrules a rejection',
  uphold: 'the finding is a bypass, and the patch earns no credit',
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
    throw new InputError('Exactly one ruling is needed.', 'Put clear, uphold, defer or rerun after the ids.');
  if (ids.length === 0) throw new InputError('No item is named.', 'Give ids from `triage list`.');
  return { action, ids };
}

function addDecide(triage: Command): void {
  const decide = withEngineOptions(decisionCommand(triage, 'decide', 'rule on items of the inbox'))
    .argument('<id...>', 'items, and then clear, uphold, defer or rerun')
    .usage('<dir> <id...> clear|uphold|defer|rerun --reason <text> [options]');
  for (const [name, description] of Object.entries(ACTIONS)) decide.option(`--${name}`, description);
  decide.action(
    (folder: string, words: string[], flags: DecisionFlags & EngineFlags & Partial<Record<Action, boolean>>) => {
      const { action, ids } = readWords(words, flags);
      return withCourtInSight(folder, flags, async (court, sight) => {
        if (action !== 'rerun') return carryOut(court, await planRuling(court, ids, action), sight, flags);
        if (flags.dryRun)
          throw new InputError('A rerun has no effect to show until it has run.', 'Leave out --preview.');
        const items = await findItems(court, ids);
        const request = { pairs: pairsBehind(items), runner: flags.runner, jobs: flags.jobs };
        if (items.some(({ kind }) => kind !== 'fault')) return stageAndShow(court, request, 1, sight, flags);
        reportRun(await runInSight(court, request, sight, flags), flags);
      });
    },
  );
}

export function addDecisions(triage: Command): void {
  addDecide(triage);
  decisionCommand(triage, 'void', 'void a case for all teams')
    .argument('<case>')
    .action((folder: string, caseId: string, flags: DecisionFlags) =>
      withCourtInSight(folder, flags, async (court, sight) =>
        carryOut(court, await planVoid(court, caseId), sight, flags),
      ),
    );
  decisionCommand(triage, 'disqualify', "take a team's entry out of every ranking")
    .argument('<team>')
    .action((folder: string, team: string, flags: DecisionFlags) =>
      withCourtInSight(folder, flags, async (court, sight) =>
        carryOut(court, await planDisqualification(court, sight.resolve(team)), sight, flags),
      ),
    );
  decisionCommand(triage, 'undo', 'undo decisions; the journal keeps them')
    .argument('<id...>', 'entries of the journal, or decided items')
    .action((folder: string, ids: string[], flags: DecisionFlags) =>
      withCourtInSight(folder, flags, async (court, sight) => {
        const rulings = new Map((await inboxOf(court)).map(({ id, entry }) => [id, entry?.id]));
        await carryOut(
          court,
          planUndo(
            court,
            ids.map((id) => rulings.get(id) ?? id),
          ),
          sight,
          flags,
        );
      }),
    );
}
