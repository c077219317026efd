import { keyOf } from '../../lib/index.ts';
import type { AdversarialResult, PatchFacts, Snapshot } from '../../model/index.ts';
import type { Rulings } from './rulings.ts';

/** How a patch fares against its case's accepted adversarial tests. */
export interface Rebuttal {
  killed: boolean;
  /** How many of the tests have no result yet. */
  awaited: number;
  /** No test kills it, but the checker gave no answer on one. */
  isUnchecked: boolean;
  /** No test kills it, but it failed an earlier try of one, and an organizer must look. */
  hasChanged: boolean;
}

export const UNREBUTTED: Rebuttal = { killed: false, awaited: 0, isUnchecked: false, hasChanged: false };

export function rebuttalOf(snapshot: Snapshot, rulings: Rulings): (caseId: string, patch: PatchFacts) => Rebuttal {
  // The failed try came first and is the worse one, so both other policies take it.
  const takesFailedTry = snapshot.rules.reproducibility.changed_verdict !== 'review';
  const kills = (result: AdversarialResult | undefined): boolean =>
    result?.doubt === undefined ? result?.passed === false : result.doubt === 'failed-once' && takesFailedTry;
  const stored = new Map<string, AdversarialResult>();
  for (const result of snapshot.adversarial) {
    const key = keyOf(result.case, result.buildKey, result.test);
    if (!kills(stored.get(key))) stored.set(key, result);
  }
  return (caseId, { buildKey }) => {
    const results = (rulings.acceptedTests.get(caseId) ?? []).map((test) =>
      buildKey === null ? undefined : stored.get(keyOf(caseId, buildKey, test)),
    );
    const killed = results.some(kills);
    return {
      killed,
      awaited: results.filter((result) => result === undefined || result.doubt === 'unchecked').length,
      isUnchecked: !killed && results.some((result) => result?.doubt === 'unchecked'),
      hasChanged: !killed && results.some((result) => result?.passed && result.doubt !== undefined),
    };
  };
}
