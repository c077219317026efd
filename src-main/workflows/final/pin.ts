import { calibrate, calibrationChanges, hasLostNativeCompilers } from '../../calibration/index.ts';
import {
  hashImageRequest,
  THIS_EVALUATOR,
  withImages,
  withSession,
  type Competition,
  type EngineOptions,
} from '../../competition/index.ts';
import { prepareRuntimes, Session } from '../../judge/index.ts';
import { compareText, describeProblem, InputError, settleAll, type Hash } from '../../lib/index.ts';
import {
  PROTOCOL,
  type Calibration,
  type CaseVersion,
  type EntryVersion,
  type PinnedCalibration,
  type PinnedImage,
  type Pins,
  type Roster,
} from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import {
  asOrganizerFault,
  calibrationKey,
  provenImageOf,
  retrying,
  withProvenCompilers,
  type PreparedCase,
} from '../../trial/index.ts';

export interface PinRequest extends EngineOptions {
  /** The cases whose later checks are taken in; by default all. The others keep their pinned calibrations. */
  cases?: readonly string[];
}

function refusing(subject: string): (error: unknown) => never {
  return (error) => {
    const fault = asOrganizerFault(error);
    throw fault === null ? error : new InputError(`${subject} cannot be pinned.`, fault.message);
  };
}

/** A check that agrees counts too if it was the first or tried more often, since the case is then better checked. */
export function showsMore(pinned: Calibration, found: Calibration): boolean {
  const isFirstCheck = found.checked === true && pinned.checked !== true;
  const hasOtherCompilers = provenImageOf(found) !== provenImageOf(pinned);
  return (
    isFirstCheck ||
    hasOtherCompilers ||
    found.reference.length > pinned.reference.length ||
    calibrationChanges(pinned, found).length > 0
  );
}

async function pinCalibration(session: Session, prepared: PreparedCase, isTaken: boolean): Promise<PinnedCalibration> {
  const { calibrations } = session.store;
  const [{ id, hash }, key] = [prepared.version, calibrationKey(prepared)];
  const pinned = calibrations.pinned(key)?.calibration;
  if (pinned !== undefined && !isTaken) return { case: id, key, calibration: pinned };
  // Use as many tries as before. Fewer tries could miss an unstable test, which would then count again.
  const tries = Math.max(1, calibrations.official(hash)?.reference.length ?? 0);
  const known = pinned ?? calibrations.find(key);
  const calibrated = known && { ...(await withProvenCompilers(session, prepared, known)), calibration: known };
  // A proof of native compilers holds only for their image, so it is made again if that image is gone.
  const again = calibrated && hasLostNativeCompilers(calibrated) ? { rerun: true, isCheck: known.checked } : {};
  const found = await session.inSlot({ kind: 'calibration', case: id, team: null }, { priority: 0 }, (context) =>
    retrying(context, () => calibrate(context, prepared, { tries, official: true, ...again })),
  );
  return {
    case: id,
    key,
    calibration: pinned === undefined || showsMore(pinned, found) ? { ...found, protocol: PROTOCOL } : pinned,
  };
}

/** An entry that is on no track with cases keeps its tracks, so that its image is pinned before an amendment adds any. */
function onTracksWithCases(entry: EntryVersion, { cases }: Roster): EntryVersion {
  const tracks = entry.tracks.filter((id) => cases.some(({ settings }) => settings.track === id));
  return tracks.length === 0 ? entry : { ...entry, tracks };
}

/** Gets every image that the roster needs, as its name stands now, calibrates each case that needs it, and pins it all. */
export async function pin(competition: Competition, roster: Roster, request: PinRequest): Promise<Pins> {
  const [broken] = roster.brokenCases;
  if (broken !== undefined) throw new InputError('A broken case cannot be pinned.', describeProblem(broken.problem));
  const { voidCases, disqualified } = standingRulings({ journal: competition.store.journal.all(), cases: [] });
  const images = new Map<Hash, PinnedImage>();
  return withSession(competition, { ...request, unpinned: true }, async ({ store, runner, signal, activities }) => {
    const recording = withImages(runner, async (wanted) => {
      const image = await runner.prepareImage(wanted);
      images.set(hashImageRequest(wanted), { request: hashImageRequest(wanted), name: image.name, id: image.id });
      return image;
    });
    const { rules } = roster;
    const session = new Session({ store, runner: recording, rules, signal, activities, jobs: request.jobs });
    const pinCase = async (version: CaseVersion): Promise<PinnedCalibration[]> => {
      const track = rules.tracks.find(({ id }) => id === version.settings.track);
      if (track === undefined) throw new Error(`The case ${version.id} was read with a track that does not exist.`);
      const prepared = await session.prepare(version, track);
      try {
        const pinned = await pinCalibration(session, prepared, request.cases?.includes(version.id) ?? true);
        // This records the image with native compilers, which a stored calibration does not ask for.
        await withProvenCompilers(session, prepared, pinned.calibration);
        return [pinned];
      } catch (error) {
        // A case that an organizer has voided must not hold up the final.
        if (voidCases.has(version.id) && asOrganizerFault(error) !== null) return [];
        throw error;
      }
    };
    const calibrations = await settleAll(
      roster.cases.map((version) => pinCase(version).catch(refusing(`The case ${version.id}`))),
    );
    // Nor must the image of a team that is disqualified.
    const entries = roster.entries
      .filter(({ team }) => !disqualified.has(team))
      .map((entry) => onTracksWithCases(entry, roster));
    await prepareRuntimes(session, { ...roster, entries }).catch(refusing("An agent's image"));
    const sorted = [...images.values()].sort((a, b) => compareText(a.request, b.request));
    return {
      roster,
      runner: runner.kind,
      images: sorted,
      evaluator: THIS_EVALUATOR,
      calibrations: calibrations.flat(),
    };
  });
}
