import { qualify } from './qualify/qualify.ts';
import { canonicalJson, OrganizerFault, type FaultReason } from '../lib/index.ts';
import { loadTree, SUITES, type Calibration } from '../model/index.ts';
import {
  calibrationKey,
  referenceTree,
  runTrialWithCompilerCache,
  runTrialWithReruns,
  tryAsItStands,
  withProvenCompilers,
  type CalibratedCase,
  type Context,
  type PreparedCase,
} from '../trial/index.ts';
import { calibrationChanges, hasEvidence } from './pinned-calibration.ts';
import { buildControl, crossArchitecturesOf, hasControlEvidence } from './control.ts';
import { checkFrozenCompilers, provingNativeCompilers } from './native-proof.ts';
import { readRecordedTests } from './recorded-tests.ts';
import { concludeCalibration, hasUnconfirmedIds, stoppedTooSoon } from './conclude-calibration.ts';

export interface CalibrationRequest {
  /** How often the reference, and in a check the unpatched build, must have been tried; earlier tries count. */
  tries: number;
  /** A dry run's calibration changes no standing. */
  official: boolean;
  /** Forgets the earlier tries. */
  rerun?: boolean;
  /** The organizer asked for a check, and so is shown what it finds. */
  isCheck?: boolean;
}

/** The stored calibration, unless it found a fault or its evidence is gone: a fault is never cached. */
function findUsable({ store }: Context, prepared: PreparedCase): Calibration | null {
  const known = store.calibrations.find(calibrationKey(prepared));
  return known?.fault === null && hasEvidence(store.blobs, known) ? known : null;
}

async function runTries(
  context: Context,
  prepared: PreparedCase,
  known: Calibration | null,
  tries: number,
): Promise<Calibration> {
  const { store, activity } = context;
  const plan = { suites: SUITES, calibration: null };
  const fixed = referenceTree(store.blobs, prepared.version);
  activity.update({ detail: 'as it stands' });
  // A program that loops would spend its limit on every test, and the reference shows which tests there are.
  const { asItStands, compilerCache } =
    known ?? (await tryAsItStands(context, prepared, { ...plan, stopsAtLimit: fixed !== null }));
  const reference = [...(known?.reference ?? [])];
  while (fixed !== null && reference.length < tries) {
    activity.update({ detail: `with the reference, try ${reference.length + 1} of ${tries}` });
    // The first try shows that the case works with the cache, and the others how long it takes without.
    const cache = reference.length === 0 ? compilerCache : undefined;
    reference.push(await runTrialWithCompilerCache(context, prepared, fixed, { ...plan, cache }));
  }
  const calibration = concludeCalibration(store.blobs, prepared, asItStands, reference);
  if (hasUnconfirmedIds(store.blobs, calibration))
    return runTries(context, prepared, { ...calibration, compilerCache }, 2);
  if (!stoppedTooSoon(store.blobs, calibration)) return { ...calibration, compilerCache };
  activity.update({ detail: 'as it stands' });
  const whole = await runTrialWithReruns(context, prepared, loadTree(store.blobs, prepared.version.source), plan);
  return { ...concludeCalibration(store.blobs, prepared, whole, reference), compilerCache };
}

/** Runs a case as it stands and with its reference, each time in a fresh sandbox, as a team's patch would be. */
export async function calibrate(
  context: Context,
  prepared: PreparedCase,
  request: CalibrationRequest,
): Promise<Calibration> {
  const { store } = context;
  const stored = request.rerun ? null : findUsable(context, prepared);
  // First, since the code that the control makes for other machines is no fault in any other build of the case.
  const control = await buildControl(context, prepared, stored?.control);
  const crossArchitectures = crossArchitecturesOf(control);
  const withControl = { ...prepared, crossArchitectures };
  const known = crossArchitectures.join() === crossArchitecturesOf(stored?.control).join() ? stored : null;
  const tries = prepared.version.reference === null ? 0 : request.tries;
  const key = calibrationKey(prepared);
  const asProven = (proof: Calibration): Promise<PreparedCase> => withProvenCompilers(context, withControl, proof);
  let calibration = known;
  if (calibration === null || calibration.reference.length < tries) {
    const found =
      known === null
        ? await provingNativeCompilers(context, withControl, (each) => runTries(context, each, null, tries))
        : { ...(await runTries(context, await asProven(known), known, tries)), nativeCompilers: known.nativeCompilers };
    const recordedTests = await readRecordedTests(context, prepared.version);
    const all = { ...found, control, recordedTests, repeatedBuilds: known?.repeatedBuilds };
    calibration = await qualify(context, withControl, all, 1);
    store.calibrations.keep(key, calibration);
  } else if (canonicalJson(control ?? null) !== canonicalJson(calibration.control ?? null)) {
    calibration = { ...calibration, control };
    store.calibrations.keep(key, calibration);
  }
  const qualified = request.isCheck
    ? await qualify(context, await asProven(calibration), calibration, request.tries)
    : calibration;
  if (request.isCheck && (qualified !== calibration || !calibration.checked)) {
    calibration = { ...qualified, checked: true };
    store.calibrations.keep(key, calibration);
  }
  const pinned = request.official ? store.calibrations.pinned(key)?.calibration : undefined;
  if (pinned !== undefined && calibrationChanges(pinned, calibration).length > 0)
    store.calibrations.keepDisagreement(key, calibration);
  // The host lacks the case's image, so what it finds must not void a case that the teams faced in that image,
  // and a check on it must not hide the weaknesses that they met there.
  const yields = prepared.venue.runner === 'host' && (calibration.passesAsItStands || request.isCheck === true);
  const standing = request.official && yields ? store.calibrations.official(prepared.version.hash) : null;
  if (request.official && (standing?.venue.runner ?? 'host') === 'host')
    store.calibrations.makeOfficial(prepared.version.hash, key);
  return calibration;
}

/** After a freeze, the pinned calibration. Null if there is none to use, as for a dry run on another runner. */
async function usePinned(context: Context, prepared: PreparedCase, official: boolean): Promise<Calibration | null> {
  const { calibrations, pins, blobs } = context.store;
  const pinned = calibrations.pinned(calibrationKey(prepared))?.calibration;
  const cure = '`amend` calibrates the case again.';
  if (pinned === undefined) {
    if (!official || pins.standing() === null) return null;
    throw new OrganizerFault('broken-case', `The freeze pinned no calibration for this runner and image. ${cure}`);
  }
  if (pinned.fault !== null)
    return { ...pinned, fault: { ...pinned.fault, message: `${pinned.fault.message} ${cure}` } };
  if (hasEvidence(blobs, pinned) && hasControlEvidence(blobs, pinned.control)) return pinned;
  // Running the case again brings evidence back, but what the pinned calibration concluded stands.
  const found = await calibrate(context, prepared, { tries: pinned.reference.length, official });
  const agrees = calibrationChanges(pinned, found).length === 0;
  const { asItStands, reference, control } = found;
  return agrees ? { ...pinned, asItStands, reference, control } : pinned;
}

/** Calibrates once, unless a calibration is pinned, and raises the case's fault if it has one. */
export async function calibrateForJudging(
  context: Context,
  prepared: PreparedCase,
  official: boolean,
): Promise<CalibratedCase> {
  const calibration =
    (await usePinned(context, prepared, official)) ?? (await calibrate(context, prepared, { tries: 1, official }));
  if (calibration.fault !== null) {
    const { reason, message, output } = calibration.fault;
    throw new OrganizerFault(reason as FaultReason, message, {
      output: output ? context.store.blobs.read(output) : undefined,
    });
  }
  const crossArchitectures = crossArchitecturesOf(calibration.control);
  const calibrated = await withProvenCompilers(context, { ...prepared, calibration, crossArchitectures }, calibration);
  if (official) checkFrozenCompilers(context, calibrated);
  return calibrated;
}
