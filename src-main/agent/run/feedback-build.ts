import { applyPatch, checkPaths, renderDiff } from '../../formats/patch/index.ts';
import { loadTree, openSource, overlayTree } from '../../model/index.ts';
import { runTrialWithReruns, type CalibratedCase, type Context } from '../../trial/index.ts';
import type { WorkspaceContents } from '../companion/collect.ts';
import { publicLogOf } from '../input/public-log.ts';
import type { Feedback } from './feedback.ts';

const EXCERPT_BYTES = 16_384;
const PAUSE_FACTOR = 2;
const SANDBOX_SECONDS = 10;

/**
 * A native feedback build is on the agent's clock. An emulated one is the organizer's slowness, so the clock stands
 * still for it, but only for about as long as the organizer's own build takes: a build that dawdles buys no time.
 */
export function pauseSecondsOf({ image, calibration, track, limits }: CalibratedCase): number {
  if (!image.emulated) return 0;
  const { build, suites } = calibration.reference[0] ?? calibration.asItStands;
  const savedSeconds = build.compilerCache ? (calibration.compilerCache?.seconds ?? 0) : 0;
  // The unpatched build stops at its first error. With no reference, the control shows how long a whole one takes.
  const { control, reference } = calibration;
  const controlSeconds =
    reference.length === 0 && control?.failure === null
      ? Math.min(control.build.seconds * (control.venue.emulated ? 1 : track.emulation_factor), limits.build_seconds)
      : 0;
  // Native compilers leave some of a patch's files to emulation, such as those that fail to compile.
  const ownSeconds = build.nativeCompilers
    ? Math.min((build.seconds + savedSeconds) * track.emulation_factor, limits.build_seconds)
    : build.seconds + savedSeconds;
  const buildSeconds = Math.max(ownSeconds, controlSeconds);
  return PAUSE_FACTOR * (buildSeconds + (suites.public?.seconds ?? 0)) + SANDBOX_SECONDS;
}

/** Builds the work tree and runs the public tests. It is never cached, or an agent's time would depend on who went first. */
export async function buildFeedback(
  context: Context,
  calibrated: CalibratedCase,
  worktree: WorkspaceContents['worktree'],
): Promise<Feedback> {
  const { blobs } = context.store;
  const { version, calibration } = calibrated;
  const invalid = (message: string): Feedback => ({ status: 'invalid_patch', message, log_excerpt: '' });
  if ('why' in worktree) return invalid(`The work tree gives no patch. ${worktree.why}`);
  const source = openSource(blobs, loadTree(blobs, version.source));
  const applied = applyPatch(renderDiff(worktree.changes), source, { strict: false, exactPaths: true });
  if (applied.status === 'refused') return invalid(applied.failure.message);
  const changes = applied.status === 'empty' ? [] : applied.changes;
  const refusal = checkPaths(changes, version.settings);
  if (refusal !== null) return invalid(refusal.message);
  const tree = overlayTree(blobs, source.tree, changes);
  const trial = await runTrialWithReruns(context, calibrated, tree, { suites: ['public'], calibration });
  const failure = trial.build.failure ?? trial.suites.public?.failure ?? null;
  return {
    status: failure === null ? 'succeeded' : failure.reason === 'timeout' ? 'timeout' : 'failed',
    message: failure?.message ?? 'It builds, and the public tests pass.',
    log_excerpt: publicLogOf(blobs, trial).subarray(-EXCERPT_BYTES).toString('utf8'),
  };
}
