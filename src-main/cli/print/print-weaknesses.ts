import type { Competition } from '../../competition/index.ts';
import { plural } from '../../lib/index.ts';
import { undecidedWeaknesses, type WeaknessItem } from '../../workflows/triage/index.ts';
import { print } from './output.ts';

const MOST_NAMED_OF_A_KIND = 10;

export type NamedWeakness = Pick<WeaknessItem, 'id' | 'rule' | 'title' | 'track' | 'case' | 'set' | 'message'>;

/** The weaknesses that wait for a decision, as `run`, `freeze` and `amend` give them in JSON. */
export async function nameWeaknesses(competition: Competition): Promise<NamedWeakness[]> {
  const items = await undecidedWeaknesses(competition);
  return items.map(({ id, rule, title, track, case: caseId, set, message }) => {
    return { id, rule, title, track, case: caseId, set, message };
  });
}

export function printWeaknesses(weaknesses: readonly NamedWeakness[]): void {
  if (weaknesses.length === 0) return;
  const count = plural(weaknesses.length, 'weakness', 'weaknesses');
  print(`${count} to mend or to accept. See \`triage list\` and \`triage accept\`.`);
  for (const title of new Set(weaknesses.map((each) => each.title))) {
    const alike = weaknesses.filter((each) => each.title === title);
    print(`${title}:`);
    for (const each of alike.slice(0, MOST_NAMED_OF_A_KIND)) print(`  ${each.id}  ${each.case}: ${each.message}`);
    if (alike.length > MOST_NAMED_OF_A_KIND) print(`  and ${alike.length - MOST_NAMED_OF_A_KIND} more`);
  }
}
