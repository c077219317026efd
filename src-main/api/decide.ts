import { planAndApply, reviewerName, type PlannedChange } from '../competition/index.ts';
import type { JournalEntry } from '../model/index.ts';
import { maskingErrors } from '../workflows/triage/index.ts';
import type { ChangeRequest } from './session/changes.ts';
import type { ConsoleCache } from './session/queries.ts';

/** The worker plans the change, as it does for the preview, and this thread only writes it. `check` throws to refuse the plan. */
export function decide(
  summaryCache: ConsoleCache,
  { reason, ...request }: ChangeRequest & { reason: string },
  check?: (change: PlannedChange) => void,
): Promise<JournalEntry[]> {
  const { competition } = summaryCache;
  const plan = async (): Promise<PlannedChange> => {
    const change = await summaryCache.query('plan', request);
    check?.(change);
    return change;
  };
  return maskingErrors(competition, request.blind, () =>
    planAndApply(competition, plan, { who: reviewerName(), why: reason }),
  );
}
