import type { BuildFacts, Calibration, Track } from '../../model/index.ts';
import type { Image, ImageRequest } from '../../sandbox/index.ts';
import type { Context, NativeUse, PreparedCase } from '../context.ts';
import { asOrganizerFault } from '../retry/faults.ts';

type Tools = Pick<Context, 'runner' | 'store' | 'signal'> & Partial<Pick<Context, 'activity'>>;
type Subject = Pick<PreparedCase, 'version' | 'track' | 'image'>;

const OTHER_IMAGE =
  'The image with native compilers is not the one that was proven. `check --rerun` proves the new one.';

/** Why the rules keep a track's compilers emulated, or null. */
function refusalOf({ native_compilers, tie_break }: Track): string | null {
  if (native_compilers === false) return 'The rules turn native compilers off.';
  return tie_break.includes('build-time') ? 'Build time breaks ties.' : null;
}

/** The id of the image with native compilers that a calibration has proven, or null. */
export function provenImageOf({ nativeCompilers: proof }: Calibration): string | null {
  return proof !== undefined && 'image' in proof ? proof.image : null;
}

/** Whether teams' builds are meant to get native compilers. This needs no engine. */
export function usesNativeCompilers(calibration: Calibration, track: Track): boolean {
  return provenImageOf(calibration) !== null && refusalOf(track) === null;
}

/** The image in which the case is built, if that has native compilers. */
export function nativeImageOf({ native }: PreparedCase): Image | null {
  return native !== undefined && 'image' in native ? native.image : null;
}

/** The case as a sandbox is opened for it: in the image with native compilers, if it has one. */
export function inNativeImage(prepared: PreparedCase): PreparedCase {
  return { ...prepared, image: nativeImageOf(prepared) ?? prepared.image };
}

/** Null if the case emulates no build, or its track allows no native compilers. */
export function nativeImageNeededBy({ version, track, image }: Subject): Pick<ImageRequest, 'source' | 'arch'> | null {
  const isWanted = image.emulated && version.settings.build !== undefined && refusalOf(track) === null;
  return isWanted ? { source: { kind: 'native-compilers', base: image.id }, arch: image.arch } : null;
}

async function obtain(tools: Tools, wanted: Pick<ImageRequest, 'source' | 'arch'>): Promise<NativeUse> {
  const { runner, store, signal, activity } = tools;
  const onProgress = (detail: string): void => activity?.update({ detail });
  try {
    return { image: await runner.prepareImage({ ...wanted, blobs: store.blobs, onProgress, signal }) };
  } catch (error) {
    const fault = asOrganizerFault(error);
    // A fault of the engine is no answer about the image, and would otherwise be stored with the calibration.
    if (fault === null || signal.aborted || !fault.reason.startsWith('image-')) throw error;
    return { whyNot: fault.message.split('\n')[0] ?? '' };
  }
}

/** Gets the image with native compilers, proven on the case or not. Undefined if the case emulates no build. */
export async function offerNativeCompilers(tools: Tools, prepared: Subject): Promise<NativeUse | undefined> {
  const { image, version, track } = prepared;
  if (!image.emulated || version.settings.build === undefined || tools.runner.kind === 'host') return undefined;
  const wanted = nativeImageNeededBy(prepared);
  return wanted === null ? { whyNot: refusalOf(track) ?? '' } : obtain(tools, wanted);
}

/** The case with the compilers that its calibration has proven. */
export async function withProvenCompilers<Case extends PreparedCase>(
  tools: Tools,
  prepared: Case,
  { nativeCompilers: proof }: Calibration,
): Promise<Case> {
  if (proof === undefined || 'whyNot' in proof)
    return { ...prepared, native: prepared.image.emulated ? proof : undefined };
  const byId = { source: { kind: 'image', name: proof.image }, arch: prepared.image.arch } as const;
  // The tag may have moved since the proof. A cluster knows images only by their tags.
  const isKept = nativeImageNeededBy(prepared) !== null && (await tools.runner.hasImage(byId));
  const offered = { ...prepared, native: await (isKept ? obtain(tools, byId) : offerNativeCompilers(tools, prepared)) };
  const image = nativeImageOf(offered);
  return image === null || image.id === proof.image ? offered : emulating(offered, OTHER_IMAGE);
}

/** The case without native compilers. */
export function emulating<Case extends PreparedCase>(prepared: Case, whyNot: string): Case {
  return nativeImageOf(prepared) === null ? prepared : { ...prepared, native: { whyNot } };
}

export function factsOfCompilers({ native }: PreparedCase): Pick<BuildFacts, 'nativeCompilers' | 'whyEmulated'> {
  if (native === undefined) return {};
  return 'image' in native ? { nativeCompilers: true } : { whyEmulated: native.whyNot };
}
