import { ownerOf, withSession, type Competition } from '../../competition/index.ts';
import { InputError, OrganizerFault, suggest } from '../../lib/index.ts';
import { engineSettings, pruneEngines, type PrunedImage } from '../../sandbox/index.ts';
import { takeJudgeLock } from '../../store/index.ts';
import { surveyImages, type ImageSurvey, type SurveyOptions } from './needed-images.ts';

/** The images that the competition needs, on Docker: a cluster makes none. */
export async function neededImages(
  competition: Competition,
  { signal, ...options }: SurveyOptions & { signal?: AbortSignal },
): Promise<ImageSurvey> {
  const roster = await competition.refresh();
  const ids = [...roster.cases, ...roster.brokenCases].map(({ id }) => id);
  const unknown = options.cases?.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new InputError(`There is no case "${unknown}".`, suggest(unknown, ids));
  try {
    return await withSession(competition, { runner: 'docker', signal }, (session) =>
      surveyImages(session, roster, options),
    );
  } catch (error) {
    throw signal?.aborted ? new InputError('It was stopped.', 'Run it again for the rest.') : error;
  }
}

/** Of every freeze and amendment, undone ones too, since an undo can be undone. */
function everPinned({ store }: Competition): Set<string> {
  const hashes = store.journal.all().flatMap(({ decision }) => ('pins' in decision ? decision.pins : []));
  return new Set(hashes.flatMap((hash) => store.pins.read(hash).images.map(({ id }) => id)));
}

async function idsNeeded(competition: Competition): Promise<Set<string>> {
  const { images, problems } = await neededImages(competition, { make: false });
  const [doubt] = [
    ...problems,
    ...images.flatMap(({ image, problem }) => (problem ? { subject: image, problem } : [])),
  ];
  if (doubt === undefined) return new Set(images.flatMap(({ id }) => id ?? []));
  throw new InputError(`It is not known which image ${doubt.subject} needs, so none was removed.`, doubt.problem);
}

/** `all` also removes the images that the competition still needs. What a frozen final pins always stays. */
export async function pruneImages(
  competition: Competition,
  { all, dryRun }: { all: boolean; dryRun: boolean },
): Promise<PrunedImage[]> {
  const release = takeJudgeLock(competition.store.folder);
  try {
    const needed = all ? new Set<string>() : await idsNeeded(competition);
    const order = { owner: ownerOf(competition.folder), pinned: everPinned(competition), needed, dryRun };
    return await pruneEngines(engineSettings.read(), order);
  } catch (error) {
    throw error instanceof OrganizerFault ? new InputError(error.message, '') : error;
  } finally {
    release();
  }
}
