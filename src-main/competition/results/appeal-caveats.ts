import { plural } from '../../lib/index.ts';
import { appealsOf, type Appeal, type Caveat, type JournalEntry, type Roster, type Rules } from '../../model/index.ts';
import type { Store } from '../../store/index.ts';

/**
 * Why an appeal may yet reach the journal: the rules promise a time to appeal that has not ended, or `watch` received an
 * appeal in time and has not taken it in. A window with no end holds nothing up by itself. The answer changes with no
 * stored fact changed, so whatever keeps a ranking must ask again.
 */
export function appealsToCome({ deliveries }: Store, { cadence }: Rules): Pick<Caveat, 'code' | 'message'> | null {
  const endMs = cadence.appeals_until === undefined ? Infinity : Date.parse(cadence.appeals_until);
  if (cadence.appeals_until !== undefined && Date.now() <= endMs)
    return { code: 'appeals-window', message: `Appeals are taken until ${cadence.appeals_until}.` };
  return deliveries.waiting().some(({ kind, received }) => kind === 'appeal' && Date.parse(received) <= endMs)
    ? { code: 'open-appeal', message: 'An appeal came through the inbox in time, and `watch` has yet to take it in.' }
    : null;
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
