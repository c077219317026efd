import { createHmac } from 'node:crypto';
import type { Court } from '../court/court.ts';
import type { AppliedPatch } from '../model/facts.ts';
import type { Hash } from '../model/hash.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { Label } from '../model/vocabulary.ts';
import { groupBy, keyOf } from '../scoring/group.ts';
import { standingRulings } from '../scoring/rulings.ts';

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
export async function listSurvivors(court: Court, snapshot: Snapshot): Promise<Map<string, Survivor[]>> {
  const verdicts = await court.verdicts(snapshot);
  const { disqualified } = standingRulings(snapshot);
  const secret = court.store.adversarial.pseudonymSecret();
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
