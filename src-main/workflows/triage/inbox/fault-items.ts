import { groupBy, keyOf } from '../../../lib/index.ts';
import { isCheckerFailure } from '../../../model/index.ts';
import type { PlacedCell } from './cells.ts';
import { itemId, type FaultItem } from './item.ts';

/** One for each case and cause, since a broken case faults every team alike. */
export function faultItems(cells: readonly PlacedCell[]): FaultItem[] {
  const faults = cells.filter(({ verdict }) => verdict.outcome === 'organizer-fault');
  const groups = groupBy(faults, ({ verdict }) => keyOf(verdict.case, verdict.failure?.reason ?? ''));
  return [...groups.values()].flatMap((group): FaultItem[] => {
    const [first] = group;
    if (!first?.verdict.failure) return [];
    const { reason, message } = first.verdict.failure;
    return [
      {
        kind: 'fault',
        id: itemId('fault', first.result.case, reason),
        rule: reason,
        title: isCheckerFailure(first.verdict.failure) ? 'The checker gave no answer' : 'Organizer fault',
        message,
        track: first.sheet.track.id,
        case: first.result.case,
        set: first.sheet.set,
        teams: group.map(({ result }) => result.team),
        exhibits: group.map(({ result: { team, id, facts } }) => ({
          team,
          attempt: id,
          patch: null,
          log: facts.stages.find(({ status }) => status === 'failed')?.log ?? null,
        })),
        state: 'open',
        stake: 'none',
        entry: null,
      },
    ];
  });
}
