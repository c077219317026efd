import { createHmac } from 'node:crypto';
import type { CompetitionView } from '../../competition/index.ts';
import { groupBy, keyOf, type Hash } from '../../lib/index.ts';
import type { AppliedPatch, Label, Snapshot } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';

/** A patch that counts and is `correct` or better. */
export interface Survivor {
  case: string;
  team: string;
  patch: string;
  /** The attempt's id and the patch's index in it, as in `12:0`. */
  side: string;
  label: Label;
  buildKey: Hash;
  applied: AppliedPatch;
  /** Its name in a packet. It belongs to the case and the patched tree, so nothing links two patches of one team. */
  pseudonym: string;
}

/** By case. */
export async function listSurvivors(
  competition: CompetitionView,
  snapshot: Snapshot,
): Promise<Map<string, Survivor[]>> {
  const verdicts = await competition.verdicts(snapshot);
  const { disqualified } = standingRulings(snapshot);
  const secret = competition.store.adversarial.pseudonymSecret();
  const survivors = snapshot.results.flatMap(({ id, team, case: caseId, facts }, at) => {
    const verdict = verdicts[at];
    if (verdict === undefined || verdict.void || disqualified.has(team)) return [];
    return facts.patches.flatMap(({ name, buildKey, applied }, index): Survivor[] => {
      const { label, counted } = verdict.patches[index] ?? {};
      if (!counted || buildKey === null || applied === null || (label !== 'correct' && label !== 'high-quality'))
        return [];
      const pseudonym = `patch-${createHmac('sha256', secret).update(keyOf(caseId, applied.tree.content)).digest('hex').slice(0, 10)}`;
      return [{ case: caseId, team, patch: name, side: `${id}:${index}`, label, buildKey, applied, pseudonym }];
    });
  });
  return groupBy(survivors, (survivor) => survivor.case);
}
