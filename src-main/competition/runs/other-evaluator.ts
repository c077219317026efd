import { isSound, pairKey, type Pair } from '../../judge/index.ts';
import { InputError, plural } from '../../lib/index.ts';
import type { Pins } from '../../model/index.ts';
import type { LiveCompetition } from '../live-competition.ts';
import type { RunTally } from './tally.ts';

/**
 * A run on a final that another evaluator froze judges nothing, not even what is still unjudged: teams on one case
 * must be judged alike. It succeeds if nothing is due, and is refused otherwise.
 */
export async function leaveAsFrozen(
  competition: LiveCompetition,
  pins: Pins,
  { pairs, rerun, tally }: { pairs: readonly Pair[]; rerun: boolean; tally: RunTally },
): Promise<void> {
  const snapshot = await competition.snapshot();
  const verdicts = await competition.verdicts(snapshot);
  const voidCases = new Set(snapshot.cases.flatMap(({ id, passesAsItStands }) => (passesAsItStands ? id : [])));
  const complete = new Map(
    snapshot.results
      .filter(({ stale }, at) => !stale && verdicts[at]?.patches.every(({ awaitedTests }) => awaitedTests === 0))
      .map((result) => [pairKey(result.team, result.case), result]),
  );
  let dueCount = 0;
  for (const pair of pairs) {
    const attempt = complete.get(pairKey(pair.entry.team, pair.case.id)) ?? null;
    if (voidCases.has(pair.case.id)) tally.add({ pair, how: 'void' });
    else if (!rerun && isSound(attempt, pair)) tally.add({ pair, how: 'up-to-date', attempt, mishap: null });
    else dueCount += 1;
  }
  const cause = `The final was frozen with Patchcourt ${pins.evaluator.version} under another protocol, and this version may judge differently.`;
  const cure = 'accept this one with `amend`, which judges every team again.';
  if (dueCount > 0)
    throw new InputError(
      `${cause} So it leaves ${plural(dueCount, 'result')} unjudged.`,
      `Use that version, or ${cure}`,
    );
  tally.note(`${cause} Its verdicts stay as they are, unless you ${cure}`);
}
