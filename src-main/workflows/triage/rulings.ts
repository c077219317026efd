import { checkSelection, type CompetitionView, type PlannedChange } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import type { Decision } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import { findItems } from './inbox/inbox.ts';
import type { Item, Ruling, WeaknessItem } from './inbox/item.ts';
import { findingDecision } from './inbox/stakes.ts';

/** Clearing lets things count as they ran, which for a weakness is to accept it. */
function weaknessDecision({ id, case: caseId, rule, key }: WeaknessItem, ruling: Ruling): Decision {
  if (ruling === 'uphold')
    throw new InputError(
      `${id} is a weakness of a case, which cannot be upheld.`,
      'Accept it, or mend or void the case.',
    );
  return { kind: 'weakness', case: caseId, rule, key, ruling: ruling === 'clear' ? 'accept' : ruling };
}

function decisionOn(item: Item, ruling: Ruling): Decision {
  if (item.kind === 'weakness') return weaknessDecision(item, ruling);
  if (item.kind === 'appeal')
    throw new InputError(`${item.id} is an appeal.`, 'Uphold or dismiss it with `appeal decide`.');
  if (item.kind === 'fault')
    throw new InputError(
      `${item.id} is an organizer fault, which takes no ruling.`,
      'Mend its cause and rerun it, or void the case.',
    );
  if (ruling === 'accept')
    throw new InputError(`${item.id} is no weakness of a case, so it cannot be accepted.`, 'Clear it or uphold it.');
  if (item.kind === 'finding') return findingDecision(item, ruling);
  if (item.state === 'info') throw new InputError(`${item.id} only says how common a fix is.`, 'It needs no ruling.');
  return { kind: 'similarity', signal: item.signal, teams: item.teams, ruling };
}

export async function planRuling(
  competition: CompetitionView,
  ids: readonly string[],
  ruling: Ruling,
): Promise<PlannedChange> {
  return { decisions: (await findItems(competition, ids)).map((item) => decisionOn(item, ruling)) };
}

/** One case, or several that are voided together. */
export async function planVoid(competition: CompetitionView, ids: string | readonly string[]): Promise<PlannedChange> {
  const cases = [...new Set([ids].flat())];
  checkSelection(await competition.roster(), { cases });
  const { voidCases } = standingRulings(await competition.snapshot());
  for (const caseId of cases) {
    const standing = voidCases.get(caseId);
    if (standing !== undefined)
      throw new InputError(
        `The case ${caseId} is void already. ${standing.who}: "${standing.why}"`,
        'The journal can undo it.',
      );
  }
  return { decisions: cases.map((caseId) => ({ kind: 'void-case', case: caseId })) };
}

export async function planDisqualification(competition: CompetitionView, team: string): Promise<PlannedChange> {
  checkSelection(await competition.roster(), { teams: [team] });
  const standing = standingRulings(await competition.snapshot()).disqualified.get(team);
  if (standing !== undefined)
    throw new InputError(
      `${team} is disqualified already. ${standing.who}: "${standing.why}"`,
      'The journal can undo it.',
    );
  return { decisions: [{ kind: 'disqualify', team }] };
}
