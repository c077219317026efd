import { groupBy, keyOf } from '../../lib/index.ts';
import {
  triesBeyondDoubt,
  type Attempt,
  type Caveat,
  type EarlierTry,
  type Finding,
  type PatchFacts,
  type Rules,
  type Snapshot,
  type SnapshotResult,
} from '../../model/index.ts';
import { patchProgress } from './patch-progress.ts';
import { standingRulings } from './rulings.ts';

const VERDICT_CHANGED = 'verdict-changed';

type Policy = Exclude<Rules['reproducibility']['changed_verdict'], 'review'>;

const STEPS = new Map([
  ['build-failed', 'failed to build'],
  ['public-failed', 'failed a public test'],
  ['private-failed', 'failed a private test'],
  ['passed', 'passed'],
]);

const stepOf = (patch: PatchFacts): string => patchProgress(patch, []).step;
const depthOf = (patch: PatchFacts): number => [...STEPS.keys()].indexOf(stepOf(patch));

/** Whether a run ended in a failure that the organizer's side may have caused. */
function endsInDoubt(run: PatchFacts): boolean {
  const { failure } = patchProgress(run, []);
  return (
    failure !== null &&
    (failure.underLoad ?? failure.mayBeMachineMemory ?? failure.dependsOnComma ?? run.mayBeEmulator ?? false)
  );
}

/** The patch as it would stand had this try been its last. Null if the try says nothing about the patch. */
function afterTry(patch: PatchFacts, { isVoid, trial, suite, test, failure }: EarlierTry): PatchFacts | null {
  if (isVoid) return null;
  if (trial !== undefined) return { ...patch, build: trial.build, suites: trial.suites };
  const facts = suite === undefined ? null : patch.suites[suite];
  if (facts === null || facts.failure !== null) return null;
  const message = `${test}: ${failure.message}`;
  const failed = { ...facts, passed: Math.max(0, facts.passed - 1), failure: { ...failure, message } };
  return {
    ...patch,
    suites: suite === 'public' ? { public: failed, private: null } : { ...patch.suites, private: failed },
  };
}

/** The finished runs of the same build, earlier tries included, oldest first. */
function runsOf(
  patch: PatchFacts,
  attempts: readonly Attempt[],
  pickTries = (tries: EarlierTry[]): EarlierTry[] => tries,
): PatchFacts[] {
  return attempts
    .toSorted((a, b) => a.id - b.id)
    .flatMap(({ facts }) => facts.patches)
    .filter((other) => other.buildKey === patch.buildKey)
    .flatMap((other) => [...pickTries(other.tries ?? []).flatMap((earlier) => afterTry(other, earlier) ?? []), other])
    .filter((other) => STEPS.has(stepOf(other)));
}

/** The worst run of the same build that ended otherwise; null when they all agree. */
function findDisagreement(patch: PatchFacts, others: readonly Attempt[]): PatchFacts | null {
  const differing = runsOf(patch, others).filter((other) => stepOf(other) !== stepOf(patch));
  return STEPS.has(stepOf(patch)) ? (differing.sort((a, b) => depthOf(a) - depthOf(b))[0] ?? null) : null;
}

/** The run that gives the verdict. A staged rerun moves no score until an organizer applies it, and then it stands. */
function decidingRun(policy: Policy, patch: PatchFacts, result: Attempt, others: readonly Attempt[]): PatchFacts {
  if (result.purpose === 'staged') return patch;
  // A failed retrace came after the run that it disagrees with.
  const pickTries = (tries: EarlierTry[]): EarlierTry[] =>
    triesBeyondDoubt(tries).filter(({ cause }) => policy !== 'keep-first' || cause !== 'failed-retrace');
  const attempts = [result, ...others.filter(({ purpose }) => purpose !== 'staged')];
  // A failure in doubt counts only as the result's own, since only that one waits in Triage as a weakness.
  const runs = runsOf(patch, attempts, pickTries).filter((run) => run === patch || !endsInDoubt(run));
  if (policy === 'keep-first') return runs[0] ?? patch;
  return runs.reduce((worst, run) => (depthOf(run) < depthOf(worst) ? run : worst), patch);
}

/** The patch with another run's build and tests, and with what the audit found in that build. */
function asInRun(patch: PatchFacts, { build, suites, findings }: PatchFacts): PatchFacts {
  const added = findings.filter(({ rule }) => !patch.findings.some((known) => known.rule === rule));
  return { ...patch, build, suites, findings: [...patch.findings, ...added] };
}

/** A run or a try that got less far than the deciding run, and whose failure the organizer's side may have caused. */
function findDoubtfulRun(decided: PatchFacts, attempts: readonly Attempt[]): PatchFacts | undefined {
  const certainRuns = runsOf(decided, attempts, triesBeyondDoubt).filter((run) => !endsInDoubt(run));
  const certain = new Set(certainRuns.map(stepOf));
  return runsOf(decided, attempts).find((run) => !certain.has(stepOf(run)) && depthOf(run) < depthOf(decided));
}

/** Each way in which some run failed. These name no test, since a public export holds them. */
function occasionsOf(runs: readonly PatchFacts[]): string[] {
  const failures = runs.map((run) => patchProgress(run, [])).filter(({ failure }) => failure !== null);
  return [...new Set(failures.map(({ step, failure }) => `${step} ${failure?.reason}`))].sort();
}

function sendToReview(patch: PatchFacts, other: PatchFacts, occasions: string[]): PatchFacts {
  const message = `It ${STEPS.get(stepOf(patch))} in this run and ${STEPS.get(stepOf(other))} in another.`;
  return withChangedVerdict(patch, message, occasions);
}

export function withChangedVerdict(patch: PatchFacts, message: string, occasions: string[]): PatchFacts {
  const place = { path: null, line: null, side: 'new' } as const;
  const finding: Finding = { rule: VERDICT_CHANGED, severity: 'review', ...place, message, occasions };
  return { ...patch, findings: [...patch.findings, finding] };
}

function unlikeCaveat({ track, case: id }: Attempt): Caveat {
  const message = 'A patch got further in a rerun with other compilers, native or emulated. Rejudge it, or rule on it.';
  return { code: 'not-reproducible', message, track, case: id };
}

/** Lays the rules on changed verdicts over a snapshot. `repeats` are other attempts with a result's own inputs. */
export function withChangedVerdicts(snapshot: Snapshot, repeats: readonly Attempt[]): Snapshot {
  const hasTries = ({ facts }: Attempt): boolean => facts.patches.some(({ tries }) => tries !== undefined);
  if (repeats.length === 0 && !snapshot.results.some(hasTries)) return snapshot;
  const { changed_verdict: policy, tolerance } = snapshot.rules.reproducibility;
  const repeatsOf = groupBy(repeats, (attempt) => keyOf(attempt.team, attempt.case));
  const rulings = standingRulings(snapshot);
  const rerun: { track: string; isOpen: boolean }[] = [];
  const unlikeByCase = new Map<string, Caveat>();
  const results = snapshot.results.map((result): SnapshotResult => {
    const others = repeatsOf.get(keyOf(result.team, result.case)) ?? [];
    if (others.length === 0 && !hasTries(result)) return result;
    const tally = { track: result.track, isOpen: false };
    // The tolerance is a share of the organizer's reruns. Tries are no fair sample, as only a failure earns another.
    if (others.length > 0) rerun.push(tally);
    const patches = result.facts.patches.map((patch) => {
      const other = findDisagreement(patch, [result, ...others]);
      if (other === null || patch.applied === null) return patch;
      const occasions = occasionsOf(runsOf(patch, [result, ...others]));
      const entry = rulings.finding(result.case, patch.applied.change, VERDICT_CHANGED, occasions);
      const isOpen = (entry?.decision.ruling ?? 'defer') === 'defer';
      tally.isOpen ||= isOpen;
      // If only one of the runs had native compilers, the difference may be the organizer's doing.
      const areUnlike = other.build?.nativeCompilers !== patch.build?.nativeCompilers;
      // A finding on a patch that has failed may hold up no ranking, so this needs a caveat.
      if (areUnlike && isOpen && depthOf(other) > depthOf(patch) && !rulings.disqualified.has(result.team))
        unlikeByCase.set(result.case, unlikeCaveat(result));
      if (policy === 'review' || areUnlike) return sendToReview(patch, other, occasions);
      const run = decidingRun(policy, patch, result, others);
      // Protocol 1 took no findings from the other run, and a final that it judged must stay as it is.
      const decided = asInRun(patch, result.facts.protocol === undefined ? { ...run, findings: [] } : run);
      const doubtful = findDoubtfulRun(decided, [result, ...others]);
      return doubtful === undefined ? decided : sendToReview(decided, doubtful, occasions);
    });
    return { ...result, facts: { ...result.facts, patches } };
  });
  const caveats = [...groupBy(rerun, ({ track }) => track)].flatMap(([track, tallies]): Caveat[] => {
    const changed = tallies.filter(({ isOpen }) => isOpen).length;
    const message = `Of ${tallies.length} verdicts that were rerun, ${changed} changed, which is over the tolerance.`;
    return changed / tallies.length > tolerance ? [{ code: 'not-reproducible', message, track }] : [];
  });
  return { ...snapshot, results, caveats: [...snapshot.caveats, ...caveats, ...unlikeByCase.values()] };
}
