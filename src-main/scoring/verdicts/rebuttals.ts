import { keyOf, type Hash } from '../../lib/index.ts';
import { isKillInDoubt, type AdversarialResult, type PatchFacts, type Snapshot } from '../../model/index.ts';
import type { Rulings } from './rulings.ts';

/** How a patch fares against its case's accepted adversarial tests. */
export interface Rebuttal {
  killed: boolean;
  /** How many of the tests have no result yet. */
  awaited: number;
  /** No test kills it, but the checker gave no answer on one. */
  isUnchecked: boolean;
  /** If no test kills it: the tests that it passed in one try and failed in another. An organizer must look. */
  changed: Hash[];
}

export const UNREBUTTED: Rebuttal = { killed: false, awaited: 0, isUnchecked: false, changed: [] };

export function rebuttalOf(snapshot: Snapshot, rulings: Rulings): (caseId: string, patch: PatchFacts) => Rebuttal {
  const policy = snapshot.rules.reproducibility.changed_verdict;
  const kills = (result: AdversarialResult | undefined): boolean => {
    if (result?.doubt === undefined || isKillInDoubt(result)) return result?.passed === false;
    return result.doubt === 'failed-once'
      ? policy !== 'review'
      : result.doubt === 'failed-later' && policy === 'take-worse';
  };
  const needsReview = ({ passed, doubt }: AdversarialResult): boolean =>
    passed && doubt !== undefined && !(doubt === 'failed-later' && policy === 'keep-first');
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
      changed: killed ? [] : results.flatMap((result) => (result && needsReview(result) ? result.test : [])),
    };
  };
}
