import { plural } from '../../lib/index.ts';
import type { NamedWeakness } from '../../workflows/triage/index.ts';
import { print } from './output.ts';

const MOST_NAMED_OF_A_KIND = 10;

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
