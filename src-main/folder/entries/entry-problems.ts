import { InputError, type Problem } from '../../lib/index.ts';
import type { EntryVersion, Roster } from '../../model/index.ts';
import { tracksOfCases } from './read-entry.ts';

/** For callers that take only what can be judged. Intake keeps a broken version too, as invalid. */
export function refuseBroken({ submission }: EntryVersion): void {
  if (submission.kind !== 'broken') return;
  throw new InputError(submission.problem.cause, submission.problem.cure, submission.problem);
}

/** What the sender of an entry should hear: every file of it that will not be judged as it was meant. */
export function warningsForSender(entry: EntryVersion, roster: Roster): Problem[] {
  if (entry.submission.kind !== 'patches') return entry.warnings;
  const { cases } = entry.submission;
  const trackOf = tracksOfCases(roster);
  const patched = new Set(cases.flatMap((offered) => trackOf.get(offered.case) ?? []));
  const notEntered = [...patched].filter((track) => !entry.tracks.includes(track));
  return [
    ...notEntered.map((track) => ({
      file: 'entry.yaml',
      line: null,
      cause: `The team has not entered the track ${track}, so its patches for that track are not judged.`,
      cure: 'Add the track to its tracks.',
    })),
    ...cases.flatMap(({ problem }) => problem ?? []),
    ...entry.warnings,
  ];
}
