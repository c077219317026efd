import { OrganizerFault } from '../lib/index.ts';
import type { Calibration, NativeCompilers } from '../model/index.ts';
import {
  nativeImageOf,
  offerNativeCompilers,
  provenImageOf,
  usesNativeCompilers,
  type CalibratedCase,
  type Context,
  type NativeSamples,
  type PreparedCase,
} from '../trial/index.ts';
import { calibrationChanges, OTHER_CALIBRATION } from './pinned-calibration.ts';

const COMPILERS = ['cc1', 'cc1plus'];
const FROZEN = 'The final was frozen with emulated compilers.';
const NO_SAMPLE = "The case's own builds gave the native compiler no file to prove itself on.";

/** A check or an amendment gives native compilers to no case that was frozen without them. */
function wasFrozenEmulated({ store }: Context, { version, image }: PreparedCase): boolean {
  const pins = image.emulated && version.settings.build !== undefined ? store.pins.standing() : null;
  if (pins === null) return false;
  if (pins.calibrations === undefined) return true;
  const pinned = pins.calibrations.find((each) => each.case === version.id)?.calibration;
  return pinned !== undefined && provenImageOf(pinned) === null;
}

function proofOf(image: string, builds: readonly NativeSamples[]): NativeCompilers {
  const own = builds
    .flatMap(({ samples }) => samples)
    .filter(({ tool, isProbe }) => COMPILERS.includes(tool) && !isProbe);
  const exceptions = [...new Set(builds.flatMap((build) => build.exceptions))];
  return own.length === 0
    ? { whyNot: NO_SAMPLE }
    : { image, samples: [...new Set(own.map(({ file }) => file))], exceptions };
}

/** A fault, a void case and a test that is set aside bear on every team, so only emulation may show them. */
function needsEmulation({ fault, passesAsItStands, setAside }: Calibration): boolean {
  return fault !== null || passesAsItStands || setAside.length > 0;
}

/**
 * Calibrates a case for the first time. Under emulation it does so with native compilers, and has a sample of the case's
 * files compiled both ways. If a sample differs, it calibrates again under emulation.
 */
export async function provingNativeCompilers(
  context: Context,
  prepared: PreparedCase,
  calibrate: (prepared: PreparedCase) => Promise<Calibration>,
): Promise<Calibration> {
  const emulated = async (native: Extract<NativeCompilers, { whyNot: string }>): Promise<Calibration> => ({
    ...(await calibrate({ ...prepared, native })),
    nativeCompilers: native,
  });
  if (wasFrozenEmulated(context, prepared)) return emulated({ whyNot: FROZEN });
  const offer = await offerNativeCompilers(context, prepared);
  if (offer === undefined) return calibrate(prepared);
  if ('whyNot' in offer) return emulated(offer);
  const builds: NativeSamples[] = [];
  const fast = await calibrate({ ...prepared, native: { ...offer, onSamples: (found) => void builds.push(found) } });
  const unlike = builds.flatMap(({ samples }) => samples).find(({ isSame }) => !isSame);
  if (unlike !== undefined) {
    const whyNot = `The native ${unlike.tool} and the image's own give different output for a file of the case.`;
    return emulated({ whyNot, differsOn: unlike.file });
  }
  const nativeCompilers = proofOf(offer.image.id, builds);
  if (!needsEmulation(fast)) return { ...fast, nativeCompilers };
  const slow = await emulated({ whyNot: 'Emulation confirms what the calibration found.' });
  const agrees = calibrationChanges(fast, slow).length === 0;
  return { ...slow, nativeCompilers: agrees ? nativeCompilers : { whyNot: OTHER_CALIBRATION } };
}

/** Whether the calibration has proven native compilers whose image cannot be had any more. */
export function hasLostNativeCompilers(calibrated: CalibratedCase): boolean {
  const { calibration, track, image } = calibrated;
  return image.emulated && usesNativeCompilers(calibration, track) && nativeImageOf(calibrated) === null;
}

/** A final that was frozen with native compilers judges nobody without them, since a slower build could pass its limit. */
export function checkFrozenCompilers({ store }: Context, calibrated: CalibratedCase): void {
  if (!hasLostNativeCompilers(calibrated) || store.pins.standing() === null) return;
  const cause = `The final was frozen with native compilers, and their image (${provenImageOf(calibrated.calibration)}) is gone.`;
  throw new OrganizerFault('image-drift', `${cause} Load it again, or calibrate the case again with \`amend\`.`);
}
