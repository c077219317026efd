import { isSound, type Pair, type Settled } from '../../judge/index.ts';
import { InputError, plural } from '../../lib/index.ts';
import type { Attempt, Pins, RunnerKind } from '../../model/index.ts';
import { patchProgress, rejudgedResult, verdictJudge } from '../../scoring/index.ts';
import type { LiveCompetition } from '../live-competition.ts';
import { reviewerName } from '../reviewer.ts';

/** After a freeze, only a signed decision may replace a sound verdict, and only the frozen runner judges. */
export function checkKeepsFrozenVerdicts(
  { store }: LiveCompetition,
  pins: Pins,
  pairs: readonly Pair[],
  { rerun, runner }: { rerun: boolean; runner: RunnerKind },
): void {
  if (!rerun && runner === pins.runner) return;
  const atStake = pairs.filter((pair) => {
    const stored = store.attempts.selectedFor(pair.entry.team, pair.case.id);
    return isSound(stored, pair) && (rerun || (stored.facts.venue?.runner ?? runner) !== runner);
  });
  if (atStake.length === 0 && runner === pins.runner) return;
  throw new InputError(
    atStake.length === 0
      ? `The final is frozen, with its images and calibrations pinned for the ${pins.runner} runner.`
      : `The final is frozen, and this run would replace ${plural(atStake.length, 'verdict')}.`,
    runner === pins.runner
      ? 'Rejudge in Triage or with `triage rejudge`, which shows what would change and records the decision.'
      : `Run with \`--runner ${pins.runner}\`, or change the runner with \`amend --runner ${runner}\`.`,
  );
}

function gistOf({ facts: { mishap, patches } }: Attempt): string {
  return JSON.stringify([mishap?.kind, patches.map((patch) => patchProgress(patch, []).step)]);
}

/** Journals each rerun that ends differently. An agent writes new patches each time, so no changed verdict would reveal it. */
export async function replacementJournal(competition: LiveCompetition): Promise<(settled: Settled) => void> {
  const judge = verdictJudge(await competition.snapshot());
  return (settled) => {
    if (settled.how !== 'judged' || settled.replaced === null) return;
    const { replaced, attempt } = settled;
    if (gistOf(replaced) === gistOf(attempt)) return;
    const swaps = [{ from: replaced.id, to: attempt.id }];
    const results = [rejudgedResult(judge(replaced), judge(attempt))];
    competition.decide([{ kind: 'rejudge', attempts: [attempt.id], ruling: 'apply', swaps, origin: 'run', results }], {
      who: reviewerName(),
      why: `A rerun of ${attempt.team} on ${attempt.case} ended otherwise, and counts.`,
    });
  };
}
