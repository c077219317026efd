import pLimit from 'p-limit';
import { hashImageRequest, withImages } from '../../competition/index.ts';
import { controlVersionOf } from '../../folder/index.ts';
import { prepareRuntimes, Session } from '../../judge/index.ts';
import { compareNatural, describeProblem, settleAll } from '../../lib/index.ts';
import type { Architecture, ImageSource, Roster } from '../../model/index.ts';
import { imageName, ImageSupplyFault, type Image, type ImageRequest, type Runner } from '../../sandbox/index.ts';
import { asOrganizerFault, imageNeededBy, nativeImageNeededBy, offerNativeCompilers } from '../../trial/index.ts';

const SUBJECTS_AT_ONCE = 2;

interface NeededImage {
  image: string;
  kind: ImageSource['kind'];
  /** Null for the engine's own, while the image is not there. */
  arch: Architecture | null;
  state: 'ready' | 'missing' | 'failed';
  id: string | null;
  /** A frozen final pins it. */
  pinned: boolean;
  cases: string[];
  /** Those whose agents need it. */
  teams: string[];
  problem: string | null;
}

type Role = 'cases' | 'teams';

export interface ImageSurvey {
  images: NeededImage[];
  /** Cases and entries that cannot be judged for another reason than one of `images`. */
  problems: { subject: string; problem: string }[];
}

export interface SurveyOptions {
  /** Makes what is missing. */
  make: boolean;
  /** Only these cases, and no agents. */
  cases?: readonly string[];
  onProgress?: (line: string) => void;
}

/** The images that the cases, their controls and the agents need. One that cannot be had stops no other. */
export async function surveyImages(session: Session, roster: Roster, options: SurveyOptions): Promise<ImageSurvey> {
  const { store, runner, signal } = session;
  const { make, cases, onProgress = (): void => undefined } = options;
  const pinnedIds = new Set(store.pins.standing()?.images.map(({ id }) => id));
  const byRequest = new Map<string, { row: NeededImage; image: Promise<Image> }>();
  const isChosen = ({ id }: { id: string }): boolean => cases?.includes(id) ?? true;
  const problems = roster.brokenCases
    .filter(isChosen)
    .map(({ id, problem }) => ({ subject: id, problem: describeProblem(problem) }));

  const obtain = async (row: NeededImage, request: ImageRequest): Promise<Image> => {
    if (!make && !(await runner.hasImage(request))) throw new ImageSupplyFault('The image is not made yet.');
    try {
      const image = await runner.prepareImage({ ...request, onProgress });
      const { name, arch, id } = image;
      Object.assign(row, { image: name, arch, id, state: 'ready', pinned: pinnedIds.has(id) });
      return image;
    } catch (error) {
      Object.assign(row, { state: 'failed', problem: asOrganizerFault(error)?.message ?? null });
      throw error;
    }
  };
  const ask = (role: Role, subject: string, request: ImageRequest): Promise<Image> => {
    let known = byRequest.get(hashImageRequest(request));
    if (known === undefined) {
      const { source, arch } = request;
      const named = { image: imageName(source, arch), kind: source.kind, arch };
      const row: NeededImage = {
        ...named,
        state: 'missing',
        id: null,
        pinned: false,
        cases: [],
        teams: [],
        problem: null,
      };
      byRequest.set(hashImageRequest(request), (known = { row, image: obtain(row, request) }));
    }
    if (!known.row[role].includes(subject)) known.row[role].push(subject);
    return known.image;
  };
  const limit = pLimit(SUBJECTS_AT_ONCE);
  const survey = (
    role: Role,
    subject: string,
    prepare: (get: Runner['prepareImage']) => Promise<unknown>,
  ): Promise<void> =>
    limit(async () => {
      await prepare((request) => ask(role, subject, request)).catch((error: unknown) => {
        const fault = asOrganizerFault(error);
        if (fault === null) throw error;
        const isTold = [...byRequest.values()].some(({ row }) => row.state !== 'ready' && row[role].includes(subject));
        if (!isTold) problems.push({ subject, problem: fault.message });
      });
    });

  const activity = { update: ({ detail = '' }): void => onProgress(detail) };
  const tools = { blobs: store.blobs, signal, onProgress };
  await settleAll([
    ...roster.cases
      .filter(isChosen)
      .flatMap((version) => [version, controlVersionOf(version) ?? []].flat())
      .map((version) =>
        survey('cases', version.id, async (get) => {
          const image = await get({ ...tools, ...imageNeededBy(store.blobs, version) });
          const track = roster.rules.tracks.find(({ id }) => id === version.settings.track);
          if (track === undefined || !roster.cases.includes(version)) return;
          const native = nativeImageNeededBy({ version, track, image });
          if (native === null) return;
          // A case is judged without native compilers if need be, so their image is listed only once it is there.
          if (make) await offerNativeCompilers({ store, runner, signal, activity }, { version, track, image });
          if (await runner.hasImage(native)) await get({ ...tools, ...native });
        }),
      ),
    // An agent's image may be built on another, so it is found by preparing the agent as a run would.
    ...(cases === undefined ? roster.entries : []).map((entry) =>
      survey('teams', entry.team, (get) => {
        const own = new Session({ store, runner: withImages(runner, get), rules: roster.rules, signal });
        return prepareRuntimes(own, { ...roster, entries: [entry] });
      }),
    ),
  ]);
  const images = [...byRequest.values()].map(({ row }) => row).sort((a, b) => compareNatural(a.image, b.image));
  for (const row of images) for (const names of [row.cases, row.teams]) names.sort(compareNatural);
  return { images, problems };
}
