import {
  caseAsJudged,
  listAdversarialRows,
  listTestRows,
  type Competition,
  type TestRow,
} from '../../competition/index.ts';
import type { Attempt, PatchFacts } from '../../model/index.ts';

/** The case's own tests and then the accepted adversarial tests, with how the patch fared on each. */
export async function listPatchTests(
  competition: Competition,
  attempt: Attempt,
  patch: PatchFacts | undefined,
): Promise<TestRow[]> {
  const { blobs, store } = competition;
  const setAside = store.calibrations.official(attempt.caseVersion)?.setAside ?? [];
  const own = listTestRows(blobs, await caseAsJudged(competition, attempt), patch?.suites ?? null, setAside);
  return [...own, ...listAdversarialRows(store, attempt, patch)];
}
