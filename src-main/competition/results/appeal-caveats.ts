import { plural } from '../../lib/index.ts';
import { appealsOf, type Appeal, type Caveat, type JournalEntry, type Roster, type Rules } from '../../model/index.ts';

/** Whether the rules promise teams a time to appeal that has not ended. A window with no end holds nothing up. */
export function isAppealsEndAhead({ cadence: { appeals_until: until } }: Rules): boolean {
  return until !== undefined && Date.now() <= Date.parse(until);
}

export function appealsWindowCaveats(rules: Rules): Caveat[] {
  const message = `Appeals are taken until ${rules.cadence.appeals_until ?? ''}.`;
  return isAppealsEndAhead(rules) ? rules.tracks.map(({ id }) => ({ code: 'appeals-window', message, track: id })) : [];
}

/**
 * One caveat for each track with an open appeal. Other teams read it, so it names no team and no case. It holds for both
 * sets, and also when the case is void, since the voiding may be what is contested.
 */
export function appealCaveats({ rules, cases, entries }: Roster, journal: readonly JournalEntry[]): Caveat[] {
  const tracksOf = (appeal: Appeal): string[] | undefined => {
    const track = cases.find(({ id }) => id === appeal.case)?.settings.track;
    return track === undefined ? entries.find(({ team }) => team === appeal.team)?.tracks : [track];
  };
  const open = appealsOf(journal)
    .filter(({ state }) => state === 'open')
    .map(tracksOf);
  return rules.tracks.flatMap(({ id: track }) => {
    const count = open.filter((tracks) => !tracks?.length || tracks.includes(track)).length;
    return count === 0
      ? []
      : { code: 'open-appeal', message: `${plural(count, 'appeal')} still to be answered.`, track };
  });
}
