import { countingOf } from '../ranking/points.ts';
import type { VoidCase } from '../ranking/ranking.ts';
import type { Scoresheet } from '../ranking/scoresheet.ts';

export function voidCasesOf({ track, cases, teams, rulings }: Scoresheet): VoidCase[] {
  return cases.flatMap(({ id, passesAsItStands }, at): VoidCase[] => {
    const decision = rulings.voidCases.get(id);
    if (decision !== undefined) return [{ case: id, reason: 'decision', message: decision.why }];
    if (passesAsItStands) return [{ case: id, reason: 'passes-as-it-stands', message: 'It passes with no patch.' }];
    for (const { team, cells } of teams) {
      const verdict = cells[at]?.verdict;
      if (verdict === undefined || countingOf(track, verdict) !== 'void-case') continue;
      const message = `The outcome of ${team.id} is ${verdict.outcome}, which voids a case on this track.`;
      return [{ case: id, reason: 'denominator-rule', message }];
    }
    return [];
  });
}
