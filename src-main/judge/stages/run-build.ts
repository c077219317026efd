import { auditBuild, outlineOf } from '../../audit/index.ts';
import { baselineOf, evidenceOfBuild } from '../../calibration/index.ts';
import {
  SUITES,
  type Blobs,
  type Calibration,
  type Failure,
  type PatchFacts,
  type TrialFacts,
} from '../../model/index.ts';
import { showsCrash } from '../../trial/index.ts';
import { runCachedTrial } from '../cached-trial.ts';
import { reportCheckerFault } from './checker-fault.ts';
import type { Stage } from './stage.ts';

function firstFailure({ build, suites }: Pick<PatchFacts | TrialFacts, 'build' | 'suites'>): Failure | null {
  return build?.failure ?? suites.public?.failure ?? suites.private?.failure ?? null;
}

/** Sets a patch's build beside the best baseline that the case has. */
function compareWithBaseline(blobs: Blobs, calibration: Calibration, patch: PatchFacts): void {
  const { build } = patch;
  if (build === null) return;
  if (build.failure === null) {
    const [evidence, baseline] = [evidenceOfBuild(blobs, build), baselineOf(blobs, calibration)];
    patch.findings.push(...auditBuild(evidence, baseline));
    if (baseline.kind === 'unpatched' && firstFailure(patch) === null) patch.outline = outlineOf(evidence);
    return;
  }
  const { venue, reference, control } = calibration;
  if (!venue.emulated || reference.length > 0) return;
  // Some builds provoke a crash on purpose, to probe the system. The control's log then shows it too.
  const isOnPurpose = control?.failure === null && showsCrash(blobs, control.build);
  if (build.failure.reason === 'build-failed' && showsCrash(blobs, build) && !isOnPurpose) patch.mayBeEmulator = true;
}

export const runBuild: Stage = async (job, draft, say) => {
  const { blobs } = job.store;
  const failures: Failure[] = [];
  for (const patch of draft.patches) {
    if (patch.applied === null || patch.refusal !== null) continue;
    const calibrated = job.calibrated();
    job.activity.update({ detail: patch.name });
    const twin = draft.patches.find(({ name, build }) => name === patch.duplicateOf && build !== null);
    const { build, suites, buildKey, reused, tries } = twin
      ? { ...twin, reused: true }
      : await runCachedTrial(job, calibrated, {
          tree: patch.applied.tree,
          suites: SUITES,
          cache: job.cache,
          cacheScope: job.cacheScope,
        });
    Object.assign(patch, { build, suites, buildKey, reused }, tries && { tries });
    compareWithBaseline(blobs, calibrated.calibration, patch);
    say(`${patch.name}: ${build?.failure?.message ?? 'builds'}${reused ? ' (an equal tree was judged before)' : ''}`);
    if (tries) say(`  after earlier tries: ${tries.map(({ cause }) => cause).join(', ')}`);
    if (build?.compilerCache) say('  with the compiler cache');
    if (build?.nativeCompilers) say('  with native compilers');
    if (build?.whyEmulated) say(`  with emulated compilers. ${build.whyEmulated}`);
    for (const suite of SUITES) {
      if (suites[suite] !== null) say(`  ${suite} tests: ${suites[suite].passed} of ${suites[suite].total} pass`);
      if (suites[suite]?.matchedByCount === undefined) continue;
      const note = `${patch.name}: some ${suite} tests have other ids than on the reference, so they were matched by count and not by name.`;
      draft.notes.push(note);
      say(`  ${note}`);
    }
    const failure = firstFailure(patch);
    if (failure !== null) failures.push({ ...failure, message: `${patch.name}: ${failure.message}` });
  }
  const fault = reportCheckerFault(blobs, draft.patches, say);
  if (fault !== null) draft.mishap = fault;
  return fault ?? failures[0] ?? (draft.patches.some(({ build }) => build !== null) ? 'passed' : 'skipped');
};
