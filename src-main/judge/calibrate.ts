import { OrganizerFault } from '../model/errors.ts';
import type { Calibration, TrialFacts } from '../model/facts.ts';
import { loadTree, type Tree } from '../model/tree.ts';
import { SUITES } from '../model/vocabulary.ts';
import { concludeCalibration, stoppedTooSoon } from './conclude-calibration.ts';
import type { CalibratedCase, Context, PreparedCase } from './context.ts';
import { calibrationKey } from './keys.ts';
import { referenceTree } from './reference-tree.ts';
import { runSteadyTrial } from './steady-trial.ts';

export interface CalibrationRequest {
  /** How often the reference must have been tried; earlier tries count. */
  tries: number;
  /** A dry run's calibration changes no standing. */
  official: boolean;
  /** Forgets the earlier tries. */
  afresh?: boolean;
}

/** The stored calibration, unless it found a fault or its evidence is gone: a fault is never cached. */
function findUsable({ store }: Context, prepared: PreparedCase): Calibration | null {
  const known = store.calibrations.find(calibrationKey(prepared));
  if (known === null || known.fault !== null) return null;
  const evidence = [known.asItStands, ...known.reference].flatMap(({ build, suites }) => [
    build.log,
    build.artifacts,
    ...SUITES.flatMap((suite) => suites[suite]?.results ?? []),
  ]);
  return evidence.every((blob) => store.blobs.has(blob)) ? known : null;
}

/** Runs a case as it stands and with its reference, each time in a fresh sandbox, as a team's patch would be. */
export async function calibrate(
  context: Context,
  prepared: PreparedCase,
  request: CalibrationRequest,
): Promise<Calibration> {
  const { store, activity } = context;
  const known = request.afresh ? null : findUsable(context, prepared);
  const tries = prepared.version.reference === null ? 0 : request.tries;
  const key = calibrationKey(prepared);
  let calibration = known;
  if (calibration === null || calibration.reference.length < tries) {
    const tryTree = (tree: Tree, detail: string, stopsAtLimit: boolean = false): Promise<TrialFacts> => {
      activity.update({ detail });
      return runSteadyTrial(context, prepared, tree, { suites: SUITES, calibration: null, stopsAtLimit });
    };
    const fixed = referenceTree(store.blobs, prepared.version);
    const broken = loadTree(store.blobs, prepared.version.source);
    // A program that loops would spend its limit on every test, and the reference shows which tests there are.
    const asItStands = known?.asItStands ?? (await tryTree(broken, 'as it stands', fixed !== null));
    const reference = [...(known?.reference ?? [])];
    while (fixed !== null && reference.length < tries) {
      reference.push(await tryTree(fixed, `with the reference, try ${reference.length + 1} of ${tries}`));
    }
    calibration = concludeCalibration(store.blobs, prepared, asItStands, reference);
    if (stoppedTooSoon(store.blobs, calibration)) {
      calibration = concludeCalibration(store.blobs, prepared, await tryTree(broken, 'as it stands'), reference);
    }
    store.calibrations.keep(key, calibration);
  }
  if (request.official) store.calibrations.makeOfficial(prepared.version.hash, key);
  return calibration;
}

/** Calibrates once, and raises the case's fault if it has one. */
export async function calibrateForJudging(
  context: Context,
  prepared: PreparedCase,
  official: boolean,
): Promise<CalibratedCase> {
  const calibration = await calibrate(context, prepared, { tries: 1, official });
  if (calibration.fault !== null) throw new OrganizerFault(calibration.fault.reason, calibration.fault.message);
  return { ...prepared, calibration };
}
