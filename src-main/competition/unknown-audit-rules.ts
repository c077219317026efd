import type { UnknownAuditRule } from '../folder/index.ts';
import { InputError } from '../lib/index.ts';
import type { Caveat } from '../model/index.ts';
import type { Store } from '../store/index.ts';
import type { Reading } from './reading.ts';

/** The mistyped audit rules, except those that the frozen rules have too: a frozen final must open as it is. */
function unpinnedRules({ folder, frozen }: Reading): UnknownAuditRule[] {
  const isPinned = ({ track, id }: UnknownAuditRule): boolean =>
    frozen?.pins.roster.rules.tracks.some((each) => each.id === track && Object.hasOwn(each.audit.rules, id)) === true;
  return folder.unknownAuditRules?.filter((rule) => !isPinned(rule)) ?? [];
}

/** Nothing is judged, checked or pinned under a mistyped audit rule. */
export function refuseUnknownAuditRules(reading: Reading): void {
  const problem = unpinnedRules(reading)[0]?.problem;
  if (problem !== undefined) throw new InputError(problem.cause, problem.cure, problem);
}

/** Protocol 1 accepted a mistyped rule, so a folder that it judged or froze opens with one. Any other is refused. */
export function checkMayOpen(store: Store, reading: Reading): void {
  if (unpinnedRules(reading).length === 0) return;
  const isOlderFinal = reading.frozen !== null && reading.frozen.pins.calibrations === undefined;
  if (!isOlderFinal && !store.attempts.hasProtocol1()) refuseUnknownAuditRules(reading);
}

export function unknownAuditRuleCaveats(reading: Reading): Caveat[] {
  return unpinnedRules(reading).map(({ track, problem }) => ({
    code: 'unknown-audit-rule',
    message: `${problem.cause} ${problem.cure}`,
    track,
  }));
}
