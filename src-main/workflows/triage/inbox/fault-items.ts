import { unlessLost } from '../../../calibration/index.ts';
import { groupBy, keyOf, type Hash } from '../../../lib/index.ts';
import { isCheckerFailure, isProvokable, readJson, type TestResult } from '../../../model/index.ts';
import type { Store } from '../../../store/index.ts';
import type { PlacedCell } from './cells.ts';
import { itemId, type FaultItem } from './item.ts';

/** What the checker printed when it gave no answer on an accepted adversarial test, for which no stage has a log. */
function findCheckerOutput({ adversarial, blobs }: Store, { result, verdict, sheet }: PlacedCell): Hash | null {
  if (!isCheckerFailure(verdict.failure)) return null;
  const accepted = sheet.rulings.acceptedTests.get(result.case) ?? [];
  const builds = result.facts.patches.map(({ buildKey }) => buildKey);
  const row = adversarial
    .official(result.caseVersion)
    .find(({ doubt, test, buildKey }) => doubt === 'unchecked' && accepted.includes(test) && builds.includes(buildKey));
  const results = row && unlessLost(() => readJson(blobs, row.results) as TestResult[]);
  return results?.find(({ failure }) => isCheckerFailure(failure))?.failure?.output ?? null;
}

/** One item for each case and cause, since a broken case faults every team alike. */
export function faultItems(store: Store, cells: readonly PlacedCell[]): FaultItem[] {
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
        counts: group.some(({ verdict }) => isProvokable(verdict.failure)),
        track: first.sheet.track.id,
        case: first.result.case,
        set: first.sheet.set,
        teams: group.map(({ result }) => result.team),
        exhibits: group.map((cell) => ({
          team: cell.result.team,
          attempt: cell.result.id,
          patch: null,
          log:
            cell.result.facts.stages.find(({ status }) => status === 'failed')?.log ?? findCheckerOutput(store, cell),
        })),
        state: 'open',
        stake: 'none',
        entry: null,
      },
    ];
  });
}
