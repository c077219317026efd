import type { Reading } from '../../competition/index.ts';
import type { Roster } from '../../model/index.ts';

function tracksNamedIn({ cases, brokenCases, entries }: Roster): string[] {
  return [
    ...cases.map(({ settings }) => settings.track),
    ...brokenCases.flatMap(({ track }) => track ?? []),
    ...entries.flatMap(({ settings }) => settings.tracks ?? []),
  ];
}

/** The tracks that a case or an entry names, in the folder or in what is judged. */
export function tracksInUse({ folder, roster }: Reading): string[] {
  return [...new Set([folder.roster, roster].flatMap(tracksNamedIn))];
}
