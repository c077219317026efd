import { isSound } from '../judge/judge-pairs.ts';
import type { Pair } from '../judge/pairs.ts';
import { InputError } from '../model/errors.ts';
import type { Attempt } from '../model/facts.ts';
import type { Pins } from '../model/pins.ts';
import type { RunnerKind } from '../model/vocabulary.ts';
import { reviewerName } from '../platform/reviewer.ts';
import { plural } from '../platform/text.ts';
import { patchProgress } from '../scoring/patch-progress.ts';
import type { Court } from './court.ts';

/** After a freeze a verdict that holds is replaced only by a decision, which has a name and a reason. */
export function checkKeepsFrozenVerdicts(
  { store }: Court,
  pins: Pins,
  pairs: readonly Pair[],
  { rerun, runner }: { rerun: boolean; runner: RunnerKind },
): void {
  if (!rerun && runner === pins.runner) return;
  const atStake = pairs.filter((pair) => {
    const stored = store.attempts.selectedFor(pair.entry.team, pair.case.id);
    return isSound(stored, pair) && (rerun || (stored.facts.venue?.runner ?? runner) !== runner);
  });
  if (atStake.length === 0) return;
  throw new InputError(
    `The final is frozen, and this run would replace ${plural(atStake.length, 'verdict')}.`,
    rerun
      ? 'Rejudge in Triage or with `triage rejudge`, which shows what would change and records the decision.'
      : `Run with \`--runner ${pins.runner}\`, or change the runner with \`amend --runner ${runner}\`.`,
  );
}

function gistOf({ facts: { mishap, patches } }: Attempt): string {
  return JSON.stringify([mishap?.kind, patches.map((patch) => patchProgress(patch, []).step)]);
}

/** An agent writes other patches on a rerun, so nothing else would show that a result was drawn again. */
export function journalRerun(court: Court, replaced: Attempt, attempt: Attempt): void {
  if (gistOf(replaced) === gistOf(attempt)) return;
  const swaps = [{ from: replaced.id, to: attempt.id }];
  court.decide([{ kind: 'rejudge', attempts: [attempt.id], ruling: 'apply', swaps }], {
    who: reviewerName(),
    why: `A rerun of ${attempt.team} on ${attempt.case} ended otherwise, and counts.`,
  });
}
