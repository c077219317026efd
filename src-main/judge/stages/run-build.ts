import { auditBuild, type BuildEvidence } from '../../audit/index.ts';
import {
  readJson,
  SUITES,
  type Artifact,
  type Blobs,
  type BuildFacts,
  type Failure,
  type PatchFacts,
  type TrialFacts,
} from '../../model/index.ts';
import { runCachedTrial } from '../cached-trial.ts';
import { reportCheckerFault } from './checker-fault.ts';
import type { Stage } from './stage.ts';

function evidenceOf(blobs: Blobs, { artifacts, log, seconds, compilerCache }: BuildFacts): BuildEvidence {
  return {
    artifacts: readJson(blobs, artifacts) as Artifact[],
    log: blobs.read(log).toString('utf8'),
    seconds,
    compilerCache,
  };
}

function firstFailure({ build, suites }: Pick<PatchFacts | TrialFacts, 'build' | 'suites'>): Failure | null {
  return build?.failure ?? suites.public?.failure ?? suites.private?.failure ?? null;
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
      : await runCachedTrial(job, calibrated, { tree: patch.applied.tree, suites: SUITES, cache: job.cache });
    Object.assign(patch, { build, suites, buildKey, reused }, tries && { tries });
    const reference = calibrated.calibration.reference[0]?.build;
    if (build?.failure === null && reference !== undefined) {
      patch.findings.push(...auditBuild(evidenceOf(blobs, build), evidenceOf(blobs, reference)));
    }
    say(`${patch.name}: ${build?.failure?.message ?? 'builds'}${reused ? ' (an equal tree was judged before)' : ''}`);
    if (tries) say(`  after earlier tries: ${tries.map(({ cause }) => cause).join(', ')}`);
    if (build?.compilerCache) say('  with the compiler cache');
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
