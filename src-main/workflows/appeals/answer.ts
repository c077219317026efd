import type { CompetitionView, PlannedChange } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import { appealsOf, type Appeal, type Decision, type DecisionOf, type JournalEntry } from '../../model/index.ts';
import { findRemedies } from './remedies.ts';

export type AppealRuling = DecisionOf<'appeal-answer'>['ruling'];

const SHORTEST_ID = 4;

export function findAppeal(journal: readonly JournalEntry[], id: string): Appeal {
  const [found, another] = appealsOf(journal).filter(
    ({ key }) => id.length >= SHORTEST_ID && key.startsWith(id.toLowerCase()),
  );
  if (found === undefined) throw new InputError(`There is no appeal "${id}".`, '`appeal list` gives their ids.');
  if (another !== undefined) throw new InputError(`More than one appeal begins with "${id}".`, 'Give more of the id.');
  return found;
}

/** The answer itself moves no score, so an appeal is upheld only once something has been done about it. */
export function planAnswer({ store }: CompetitionView, ids: readonly string[], ruling: AppealRuling): PlannedChange {
  const journal = store.journal.all();
  const appeals = [...new Map(ids.map((id) => findAppeal(journal, id)).map((each) => [each.key, each])).values()];
  const decisions = appeals.map((appeal): Decision => {
    if (appeal.state === 'withdrawn')
      throw new InputError(`The appeal ${appeal.id} was withdrawn.`, 'To bring it back, undo that in the journal.');
    const remedies = ruling === 'uphold' ? findRemedies(store, { journal }, appeal) : [];
    if (ruling === 'uphold' && remedies.length === 0)
      throw new InputError(
        `Nothing has been done about the appeal ${appeal.id} since it arrived.`,
        'First apply a rejudging, overrule or undo the ruling, void the case, or amend the final. Then uphold it.',
      );
    return { kind: 'appeal-answer', appeal: appeal.key, team: appeal.team, ruling, remedies };
  });
  return { decisions, cases: appeals.flatMap((appeal) => appeal.case ?? []) };
}
