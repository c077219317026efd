import { hashImageRequest, withImages, withSession, type Competition } from '../../competition/index.ts';
import { prepareRuntimes, Session } from '../../judge/index.ts';
import { InputError, OrganizerFault, plural, settleAll } from '../../lib/index.ts';
import type { Architecture, CaseVersion, Track } from '../../model/index.ts';
import {
  checkEngineSettings,
  engineSettings,
  probeImageSource,
  pushImage,
  type Image,
  type ImageRequest,
} from '../../sandbox/index.ts';
import { offerNativeCompilers } from '../../trial/index.ts';

export interface PushRequest {
  /** In place of the cluster's, in the user's settings. */
  registry?: string;
  signal: AbortSignal;
  onPushing: (image: string) => void;
}

export interface PushedImage {
  image: string;
  arch: Architecture;
  /** In the registry. */
  name: string;
}

interface MadeImages {
  made: [Image, ImageRequest][];
  /** For each case whose image, or whose control's, cannot be had: why. */
  problems: string[];
}

async function problemsOfCase(session: Session, version: CaseVersion, track: Track): Promise<string[]> {
  try {
    const prepared = await session.prepare(version, track);
    await offerNativeCompilers(session, prepared);
    const { control } = prepared;
    return control !== undefined && 'reason' in control ? [`The control of ${version.id}: ${control.message}`] : [];
  } catch (error) {
    if (!(error instanceof OrganizerFault) || session.signal.aborted) throw error;
    return [`${version.id}: ${error.message}`];
  }
}

/** Makes, with Docker, every image that the cases, their controls, the agents and the network probe need. */
async function makeImages(
  session: Session,
  competition: Competition,
  arch: Architecture,
  probe: string | null,
): Promise<MadeImages> {
  const { store, runner, signal } = session;
  const roster = await competition.roster();
  const made = new Map<string, [Image, ImageRequest]>();
  const recording = withImages(runner, async (asked) => {
    const request = { ...asked, arch: asked.arch ?? arch };
    const image = await runner.prepareImage(request);
    made.set(hashImageRequest(request), [image, request]);
    return image;
  });
  const recorded = new Session({ store, runner: recording, rules: roster.rules, signal });
  const ofCases = roster.rules.tracks.flatMap((track) =>
    roster.cases
      .filter(({ settings }) => settings.track === track.id)
      .map((version) => problemsOfCase(recorded, version, track)),
  );
  const problems = (await settleAll(ofCases)).flat();
  await prepareRuntimes(recorded, roster);
  const source = probeImageSource(probe);
  await recording.prepareImage({ source, arch, blobs: store.blobs, signal, onProgress: () => undefined });
  return { made: [...made.values()], problems };
}

/** An image with native compilers is named after its base's id, and a cluster knows that base by its digest in the registry. */
function asOnCluster(request: ImageRequest, digests: ReadonlyMap<string, string>): ImageRequest {
  const { source } = request;
  if (source.kind !== 'native-compilers') return request;
  return { ...request, source: { ...source, base: digests.get(source.base) ?? source.base } };
}

export async function pushImages(
  competition: Competition,
  { registry: named, signal, onPushing }: PushRequest,
): Promise<PushedImage[]> {
  const settings = engineSettings.read();
  const { registry, arch, probe_image } = checkEngineSettings({
    kubernetes: { ...settings.kubernetes, ...(named !== undefined && { registry: named }) },
  }).kubernetes;
  if (registry === null) {
    throw new InputError('No registry is set.', 'Set one with `patchcourt engines cluster --registry PREFIX`.');
  }
  try {
    return await withSession(competition, { runner: 'docker', signal }, async (session) => {
      const pushed: PushedImage[] = [];
      const digests = new Map<string, string>();
      const { made, problems } = await makeImages(session, competition, arch ?? 'x86_64', probe_image);
      for (const [image, request] of made) {
        onPushing(image.name);
        const { name, digest } = await pushImage(settings, registry, image, asOnCluster(request, digests));
        if (digest !== null) digests.set(image.id, digest);
        pushed.push({ image: image.name, arch: image.arch, name });
      }
      if (problems.length === 0) return pushed;
      throw new InputError(
        `${plural(pushed.length, 'image')} pushed, and these could not be made:\n${problems.join('\n')}\n`,
        'Mend them, and push again.',
      );
    });
  } catch (error) {
    if (signal.aborted) throw new InputError('The push was stopped.', 'Run it again to send the rest.');
    throw error instanceof OrganizerFault ? new InputError(error.message, '') : error;
  }
}
