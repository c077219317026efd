import type { Attempt, PatchFacts, PatchVerdict, Snapshot, Track, Verdict } from '../../model/index.ts';
import { fractionToNumber } from '../fraction.ts';
import { casePoints, countingOf } from '../ranking/points.ts';
import { judgeAttempt, type TrackContext } from './attempt-verdict.ts';
import { patchProgress } from './patch-progress.ts';
import { rebuttalOf } from './rebuttals.ts';
import { standingRulings, type Rulings } from './rulings.ts';

/** It built and passed the public and the private tests, whatever the audit says: adversarial tests are run on these. */
export function hasPassedPrivate(patch: PatchFacts): boolean {
  return patchProgress(patch, []).step === 'passed';
}

/** The patch awaits review, and upholding its finding would change what the team earns. */
export function reviewMatters(track: Track, verdict: Verdict, patch: PatchVerdict): boolean {
  if (patch.audit !== 'review' || !patch.counted || verdict.void) return false;
  if (verdict.outcome === 'judged') return patch.label !== 'invalid';
  if (verdict.outcome === 'build-failure')
    return track.denominator['build-failure'] !== track.denominator['invalid-output'];
  return verdict.outcome === 'success';
}

/** The cases that pass as they stand, that an organizer voided, or on which a team's outcome is set to `void-case`. */
function findVoidCases(snapshot: Snapshot, rulings: Rulings, contexts: readonly TrackContext[]): Set<string> {
  const voided = new Set(rulings.voidCases.keys());
  for (const { id, passesAsItStands } of snapshot.cases) if (passesAsItStands) voided.add(id);

  for (const context of contexts) {
    const { track } = context;
    if (!Object.values(track.denominator).includes('void-case')) continue;
    const cases = new Set(snapshot.cases.filter((item) => item.track === track.id).map(({ id }) => id));
    const teams = new Set(snapshot.teams.filter(({ tracks }) => tracks.includes(track.id)).map(({ id }) => id));
    for (const result of snapshot.results) {
      const competes = teams.has(result.team) && !rulings.disqualified.has(result.team);
      if (result.track !== track.id || !cases.has(result.case) || !competes) continue;
      if (countingOf(track, judgeAttempt(context, result)) === 'void-case') voided.add(result.case);
    }
  }
  return voided;
}

/** Judges any attempt (one that counts, an earlier or staged one, a dry run) by the snapshot's rules and decisions. */
export function verdictJudge(snapshot: Snapshot): (attempt: Attempt) => Verdict {
  const rulings = standingRulings(snapshot);
  const rebut = rebuttalOf(snapshot, rulings);
  const contexts = snapshot.rules.tracks.map((track) => ({ track, rulings, rebut }));
  const contextOfTrack = new Map<string | null | undefined, TrackContext>(
    contexts.map((context) => [context.track.id, context]),
  );
  const trackOfCase = new Map(snapshot.cases.map(({ id, track }) => [id, track]));
  const voidCases = findVoidCases(snapshot, rulings, contexts);

  return (attempt) => {
    // An old attempt may name a track that has since been renamed or removed. It counts in no ranking, but can be shown.
    const context =
      contextOfTrack.get(attempt.track) ?? contextOfTrack.get(trackOfCase.get(attempt.case)) ?? contexts[0];
    if (context === undefined) throw new Error('The rules have no track.');
    const { outcome, failure, patches } = judgeAttempt(context, attempt);
    const isVoid = voidCases.has(attempt.case);
    const points = casePoints(context.track, { outcome, failure, patches, void: isVoid });
    return {
      attempt: attempt.id,
      track: attempt.track,
      team: attempt.team,
      case: attempt.case,
      outcome,
      failure,
      patches,
      points: points === null ? null : fractionToNumber(points),
      solved: outcome === 'success' || patches.some(({ label }) => label === 'correct' || label === 'high-quality'),
      void: isVoid,
      stale: 'stale' in attempt && attempt.stale === true,
      disqualified: rulings.disqualified.has(attempt.team),
    };
  };
}

/** One verdict for each result, in the same order. */
export function judgeSnapshot(snapshot: Snapshot): Verdict[] {
  return snapshot.results.map(verdictJudge(snapshot));
}
