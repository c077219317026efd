import { loadTree, type Artifact, type Blobs, type BuildFacts, type Control } from '../model/index.ts';
import { asOrganizerFault, runTrialWithReruns, type Context, type PreparedCase } from '../trial/index.ts';
import { artifactsOf } from './baseline.ts';

/** Another architecture may have fewer packages, or hold code for a third. Neither spoils a comparison. */
function isWhole({ failure, exitCode }: BuildFacts, artifacts: readonly Artifact[]): boolean {
  return failure === null || (exitCode === 0 && artifacts.some(({ defect }) => defect === undefined));
}

export function hasControlEvidence(blobs: Blobs, control: Control | undefined): boolean {
  return control?.failure !== null || (blobs.has(control.build.log) && blobs.has(control.build.artifacts));
}

/**
 * A control that was built stands while its image is the same or out of reach. One whose build failed is tried again
 * with another image or by `check --rerun`, and one that could not run is tried whenever it can.
 */
function stands(blobs: Blobs, known: Control, control: PreparedCase['control']): boolean {
  if (known.build === null || !hasControlEvidence(blobs, known)) return false;
  return control === undefined || 'reason' in control || control.image.id === known.venue?.image;
}

/** Builds the unpatched source on `source_arch`, unless `known` will do. Whatever goes wrong stops no judging. */
export async function buildControl(
  context: Context,
  { control }: PreparedCase,
  known: Control | undefined,
): Promise<Control | undefined> {
  const { blobs } = context.store;
  if (control === undefined || (known !== undefined && stands(blobs, known, control))) return known;
  if ('reason' in control) return { failure: control, venue: null, build: null };
  const { venue, version } = control;
  context.activity.update({ detail: `the control, on ${venue.arch}` });
  try {
    const plan = { suites: [], calibration: null };
    const { build } = await runTrialWithReruns(context, control, loadTree(blobs, version.source), plan);
    const artifacts = artifactsOf(blobs, build);
    if (build.failure !== null && !isWhole(build, artifacts)) return { failure: build.failure, venue, build };
    const made = artifacts.flatMap(({ foreignCode = [] }) => foreignCode.filter(({ origin }) => origin !== 'source'));
    const crossArchitectures = [...new Set(made.map(({ architecture }) => architecture))].sort();
    return { failure: null, venue, build, crossArchitectures };
  } catch (error) {
    const fault = asOrganizerFault(error);
    if (fault === null || context.signal.aborted) throw error;
    return { failure: { reason: fault.reason, message: fault.message }, venue, build: null };
  }
}

export function crossArchitecturesOf(control: Control | undefined): string[] {
  return control?.failure === null ? control.crossArchitectures : [];
}

/** Null unless the case names a control that gives nothing to compare with. */
export function describeControlFailure(control: Control | undefined): string | null {
  if (!control?.failure) return null;
  const what = control.build === null ? 'cannot be run' : `does not build on ${control.venue?.arch}`;
  return `The control ${what}. ${control.failure.message}`;
}
