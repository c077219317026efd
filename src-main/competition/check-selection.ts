import { closest } from 'fastest-levenshtein';
import type { Selection } from '../judge/index.ts';
import { InputError } from '../lib/index.ts';
import type { Roster } from '../model/index.ts';

/** A mistyped name would otherwise select nothing and look like success. */
export function checkSelection(roster: Roster, { tracks, teams, cases }: Selection): void {
  const kinds = [
    { noun: 'track', wanted: tracks, known: roster.rules.tracks.map(({ id }) => id) },
    { noun: 'team', wanted: teams, known: roster.entries.map(({ team }) => team) },
    {
      noun: 'case',
      wanted: cases,
      known: [...roster.cases, ...roster.brokenCases, ...(roster.unreadCases ?? [])].map(({ id }) => id),
    },
  ];
  for (const { noun, wanted, known } of kinds) {
    const unknown = wanted?.find((id) => !known.includes(id));
    if (unknown === undefined) continue;
    const cure =
      known.length === 0 ? `The competition has no ${noun} yet.` : `Did you mean "${closest(unknown, known)}"?`;
    throw new InputError(`There is no ${noun} "${unknown}".`, cure);
  }
}
