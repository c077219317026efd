import { checkSelection } from '../court/check-selection.ts';
import type { Court } from '../court/court.ts';
import type { Decision } from '../model/decisions.ts';
import { InputError } from '../model/errors.ts';
import { standingRulings } from '../scoring/rulings.ts';
import { findItems } from './inbox.ts';
import type { Item, Ruling } from './item.ts';
import type { Plan } from './plan.ts';
import { findingDecision } from './stakes.ts';

function decisionOn(item: Item, ruling: Ruling): Decision {
  if (item.kind === 'finding') return findingDecision(item, ruling);
  if (item.kind === 'fault')
    throw new InputError(
      `${item.id} is an organizer fault, which takes no ruling.`,
      'Mend its cause and rerun it, or void the case.',
    );
  if (item.state === 'info') throw new InputError(`${item.id} only says how common a fix is.`, 'It needs no ruling.');
  return { kind: 'similarity', signal: item.signal, teams: item.teams, ruling };
}

export async function planRuling(court: Court, ids: readonly string[], ruling: Ruling): Promise<Plan> {
  return { decisions: (await findItems(court, ids)).map((item) => decisionOn(item, ruling)) };
}

export async function planVoid(court: Court, caseId: string): Promise<Plan> {
  checkSelection(await court.roster(), { cases: [caseId] });
  if (standingRulings(await court.snapshot()).voidCases.has(caseId))
    throw new InputError(`The case ${caseId} is void already.`, 'The journal says why, and can undo it.');
  return { decisions: [{ kind: 'void-case', case: caseId }] };
}

export async function planDisqualification(court: Court, team: string): Promise<Plan> {
  checkSelection(await court.roster(), { teams: [team] });
  if (standingRulings(await court.snapshot()).disqualified.has(team))
    throw new InputError(`${team} is disqualified already.`, 'The journal says why, and can undo it.');
  return { decisions: [{ kind: 'disqualify', team }] };
}
